import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    status: { pending: 'To do', in_progress: 'In progress', completed: 'Done' },
    steps: 'Steps',
    done: (done: number, all: number) => `${done} of ${all} done`,
    empty: 'No plan yet',
    emptyAdvice: 'Type /plan before a request to approve a plan before anything changes. Its steps appear here.',
    plan: 'Plan',
    version: 'Version',
    versionName: (number: number) => `Version ${number}`,
    compare: 'Compare with',
    noComparison: 'No comparison',
    states: { proposed: 'proposed', approved: 'approved', 'sent-back': 'sent back', edited: 'edited by you' },
  },
  ko: {
    status: { pending: '할 일', in_progress: '진행 중', completed: '완료' },
    steps: '단계',
    done: (done, all) => `${all}개 중 ${done}개 완료`,
    empty: '아직 계획이 없습니다',
    emptyAdvice:
      '요청 앞에 /plan을 입력하면 파일을 바꾸기 전에 계획부터 승인할 수 있습니다. 각 단계는 여기에 표시됩니다.',
    plan: '계획',
    version: '버전',
    versionName: (number) => `버전 ${number}`,
    compare: '비교 대상',
    noComparison: '비교 안 함',
    states: { proposed: '제안됨', approved: '승인됨', 'sent-back': '수정 요청', edited: '직접 수정' },
  },
});

import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    title: 'Insights',
    reportTitle: 'AX Copilot analysis report',
    empty: 'No run has ended yet',
    emptyAdvice: 'Ask for some work in a session. Its figures appear here, computed in this browser from its log.',
    emptyPeriod: 'No run ended in this period. Choose a longer one.',
    period: 'Period',
    periods: { 7: 'Last 7 days', 30: 'Last 30 days', all: 'All time' },
    exportReport: 'Report (.md)',
    exportCsv: 'CSV',
    breakdown: 'Breakdown',
    groupings: { time: 'Over time', model: 'By model', folder: 'By folder' },
    metrics: {
      loops: { name: 'Repeated-failure loops', definition: 'Runs that the loop guard warned or ended, of all runs.' },
      resumes: {
        name: 'Successful resumes',
        definition: 'Resumed runs that went on to an end other than an error, of all resumed runs.',
      },
      withoutEvidence: {
        name: 'Done without evidence',
        definition:
          'Runs that ended unverified or with a false claim, of those that ended verified, unverified or failed.',
      },
      checks: {
        name: 'Build and test pass rate',
        definition: 'Checks that passed on a run’s final files, of all that were weighed.',
      },
    },
    headings: {
      rates: 'The four rates',
      verdicts: 'Verdicts',
      repairs: 'Repairs by kind',
      attention: 'Runs to look at',
    },
    columns: {
      rate: 'Rate',
      count: 'Count',
      definition: 'Definition',
      runs: 'Runs',
      tokens: 'Tokens',
      seconds: 'Seconds',
      prompt: 'Request',
    },
    time: 'Working time',
    noRepairs: 'No call has needed a repair.',
    noRuns: 'No run counts toward this figure yet.',
    moreRuns: (hidden: number) => `The CSV holds ${count(hidden, 'more run')}.`,
  },
  ko: {
    title: '인사이트',
    reportTitle: 'AX Copilot 분석 보고서',
    empty: '아직 끝난 실행이 없습니다',
    emptyAdvice: '세션에서 작업을 요청해 보세요. 기록을 바탕으로 이 브라우저에서 계산한 지표가 여기에 표시됩니다.',
    emptyPeriod: '이 기간에 끝난 실행이 없습니다. 더 긴 기간을 선택하세요.',
    period: '기간',
    periods: { 7: '최근 7일', 30: '최근 30일', all: '전체 기간' },
    exportReport: '보고서(.md)',
    exportCsv: 'CSV',
    breakdown: '세부 내역',
    groupings: { time: '기간별', model: '모델별', folder: '폴더별' },
    metrics: {
      loops: { name: '반복 실패 루프율', definition: '전체 실행 중 루프 가드가 경고하거나 중단한 실행입니다.' },
      resumes: { name: '재개 성공률', definition: '재개한 실행 중 오류 없이 끝까지 간 실행입니다.' },
      withoutEvidence: {
        name: '근거 없는 완료율',
        definition: '검증됨·미검증·실패로 끝난 실행 중 미검증이거나 사실과 다른 주장을 한 실행입니다.',
      },
      checks: { name: '빌드·테스트 통과율', definition: '실행의 최종 파일에 돌린 검사 중 통과한 검사입니다.' },
    },
    headings: { rates: '네 가지 지표', verdicts: '판정', repairs: '종류별 자동 보정', attention: '살펴볼 실행' },
    columns: {
      rate: '비율',
      count: '건수',
      definition: '정의',
      runs: '실행',
      tokens: '토큰',
      seconds: '시간(초)',
      prompt: '요청',
    },
    time: '작업 시간',
    noRepairs: '보정이 필요했던 호출이 없습니다.',
    noRuns: '아직 이 지표에 집계된 실행이 없습니다.',
    moreRuns: (hidden) => `나머지 ${hidden.toLocaleString('ko')}건은 CSV에서 볼 수 있습니다.`,
  },
});

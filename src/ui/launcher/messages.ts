import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    placeholder: 'Find a command, session, file, skill or setting, or type a task',
    results: 'Results',
    found: (rows: number) => count(rows, 'result'),
    nothing: 'Nothing matches. To start a task, first open a folder.',
    kinds: {
      command: 'Command',
      session: 'Session',
      file: 'File',
      skill: 'Skill',
      setting: 'Setting',
      task: 'New task',
    },
    taskIn: (folder: string) => `in ${folder}`,
    move: 'Move',
    open: 'Open',
    start: 'Start as a task',
    close: 'Close',
  },
  ko: {
    placeholder: '명령, 세션, 파일, 스킬, 설정을 찾거나 할 일을 입력하세요',
    results: '검색 결과',
    found: (rows) => `결과 ${rows}개`,
    nothing: '일치하는 항목이 없습니다. 작업을 시작하려면 먼저 폴더를 여세요.',
    kinds: { command: '명령', session: '세션', file: '파일', skill: '스킬', setting: '설정', task: '새 작업' },
    taskIn: (folder) => `${folder} 폴더에서`,
    move: '이동',
    open: '열기',
    start: '작업으로 시작',
    close: '닫기',
  },
});

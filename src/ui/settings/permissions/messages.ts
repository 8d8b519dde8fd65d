import { defineMessages } from '../../i18n/language.ts';

export const messages = defineMessages({
  en: {
    title: 'Would this be allowed?',
    hint: 'Deny outranks ask, which outranks allow, which outranks the mode. A command runs on a copy of the folder, so nothing changes. Hooks are not run.',
    deed: 'What is done',
    target: 'Path, command, address or tool',
    deeds: {
      Bash: 'Run a command',
      Edit: 'Change a file',
      Read: 'Read a file',
      WebFetch: 'Fetch a page',
      mcp: 'Call an MCP tool',
    },
    check: 'Check',
    behaviors: { allow: 'Allowed', ask: 'You would be asked', deny: 'Denied' },
    by: {
      policy: 'The policy’s rule',
      user: 'Your rule',
      folder: 'The folder’s rule',
      mode: 'The permission mode decides.',
      'built-in': 'A built-in protection decides.',
    },
    harmless: 'No rule stands against it, and it changes nothing.',
    changes: 'It would change',
  },
  ko: {
    title: '이 작업은 허용될까요?',
    hint: '거부, 확인, 허용, 권한 모드 순으로 우선합니다. 명령은 폴더의 사본에서 실행하므로 아무것도 바뀌지 않습니다. 훅은 실행하지 않습니다.',
    deed: '작업 종류',
    target: '경로, 명령, 주소 또는 도구',
    deeds: {
      Bash: '명령 실행',
      Edit: '파일 변경',
      Read: '파일 읽기',
      WebFetch: '웹 페이지 읽기',
      mcp: 'MCP 도구 호출',
    },
    check: '확인',
    behaviors: { allow: '허용됩니다', ask: '먼저 묻습니다', deny: '거부됩니다' },
    by: {
      policy: '정책의 규칙',
      user: '내 규칙',
      folder: '폴더의 규칙',
      mode: '권한 모드에 따른 결과입니다.',
      'built-in': '기본 보호 규칙에 따른 결과입니다.',
    },
    harmless: '막는 규칙이 없고, 아무것도 바꾸지 않습니다.',
    changes: '바뀌는 파일',
  },
});

import { LIMITS } from '../../agent/limits.ts';
import { PROBLEMS } from '../../share/problem.ts';
import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    title: 'Share or export',
    intro: 'The session travels inside the link or the file. Nothing is uploaded, and it opens read-only.',
    contents: 'Include file contents and outputs',
    contentsHint: 'When off, the conversation, the file names and each command’s first line remain.',
    images: (amount: number) => `Include ${count(amount, 'picture')}`,
    imagesHint: 'Secrets in pictures cannot be found.',
    passphrase: 'Passphrase',
    passphraseHint: 'Optional. It encrypts the link and the session file, not the exports. Send it by another route.',
    holds: (messages: number, calls: number, files: number) =>
      `${count(messages, 'message')}, ${count(calls, 'tool call')} and ${count(files, 'stored file or output', 'stored files and outputs')}.`,
    removed: (secrets: number) =>
      `${secrets ? `${count(secrets, 'secret')} removed` : 'No known kind of secret was found'}. Look through it for others.`,
    rewound: 'The steps that were rewound are in it too.',
    preview: 'What others will see',
    length: (characters: number) => `The link has ${count(characters, 'character')}.`,
    long: 'Chat and mail often cut links this long. The session file is safer.',
    tooLong: 'That is more than a browser opens. Send the session file.',
    copyLink: 'Copy link',
    copied: 'The link is copied.',
    saveFile: 'Save session file',
    headings: { user: 'User', agent: 'AX Copilot', verdict: 'Verdict' },

    openTitle: 'Open a shared session',
    openHint: 'Choose the .axsession file that you were sent. It opens read-only, and runs nothing.',
    chooseFile: 'Choose a file',
    cannotOpen: 'This session cannot be opened',
    open: 'Open',
    shared: 'Shared · read-only',
    withoutContents: 'Contents left out',
    leftOut: 'The sender left this out.',
    toApp: 'Open AX Copilot',
    problems: PROBLEMS,
  },
  ko: {
    title: '공유 및 내보내기',
    intro: '세션을 링크나 파일 안에 담아 전달합니다. 어디에도 업로드하지 않으며, 읽기 전용으로 열립니다.',
    contents: '파일 내용과 출력 포함',
    contentsHint: '끄면 대화와 파일 이름, 명령의 첫 줄만 남습니다.',
    images: (amount) => `이미지 ${amount}개 포함`,
    imagesHint: '이미지 속 비밀 정보는 찾아낼 수 없습니다.',
    passphrase: '암호',
    passphraseHint: '선택 사항입니다. 링크와 세션 파일만 암호화합니다. 암호는 다른 경로로 전달하세요.',
    holds: (messages, calls, files) =>
      `메시지 ${messages}개, 도구 호출 ${calls}개, 파일 버전과 출력 ${files}개가 담깁니다.`,
    removed: (secrets) =>
      `${secrets ? `비밀 정보 ${secrets}개를 지웠습니다` : '알려진 형식의 비밀 정보는 없습니다'}. 남은 것이 없는지 직접 확인하세요.`,
    rewound: '되돌린 단계도 함께 담깁니다.',
    preview: '받는 사람에게 보이는 화면',
    length: (characters) => `링크 길이는 ${characters.toLocaleString('ko')}자입니다.`,
    long: '이렇게 긴 링크는 메신저나 메일에서 잘리기 쉽습니다. 세션 파일로 보내는 편이 안전합니다.',
    tooLong: '브라우저가 열 수 있는 길이를 넘습니다. 세션 파일로 보내세요.',
    copyLink: '링크 복사',
    copied: '링크를 복사했습니다.',
    saveFile: '세션 파일 저장',
    headings: { user: '사용자', agent: 'AX Copilot', verdict: '판정' },

    openTitle: '공유받은 세션 열기',
    openHint: '전달받은 .axsession 파일을 선택하세요. 읽기 전용으로 열리며 아무것도 실행하지 않습니다.',
    chooseFile: '파일 선택',
    cannotOpen: '세션을 열 수 없습니다',
    open: '열기',
    shared: '공유됨 · 읽기 전용',
    withoutContents: '파일 내용 제외',
    leftOut: '보낸 사람이 제외한 내용입니다.',
    toApp: 'AX Copilot 열기',
    problems: {
      foreign: 'AX Copilot에서 공유한 세션이 아닙니다.',
      cut: '링크나 파일의 끝부분이 잘렸습니다. 세션 파일로 다시 보내 달라고 요청하세요.',
      damaged: '링크나 파일이 손상되었습니다. 다시 보내 달라고 요청하세요.',
      oversized: `공유 세션은 ${LIMITS.sharedBytes / 2 ** 20}MB를 넘을 수 없습니다. 파일 내용을 제외하고 공유하세요.`,
      newer: '더 새로운 버전에서 만든 세션입니다. 앱을 업데이트한 뒤 다시 여세요.',
      locked: '이 세션을 열려면 암호가 필요합니다.',
      'wrong-passphrase': '암호가 맞지 않습니다.',
    },
  },
});

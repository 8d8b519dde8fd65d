import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    leave: (host: string) => `Open ${host}?`,
    leaveAdvice: 'This link leaves AX Copilot. The site will receive everything in the address below.',
    open: 'Open the link',
    preview: 'Preview',
    showMore: (left: number) => `Show more (${left.toLocaleString('en')} characters left)`,
  },
  ko: {
    leave: (host) => `${host} 사이트를 열까요?`,
    leaveAdvice: 'AX Copilot 밖으로 나가는 링크입니다. 아래 주소에 담긴 내용은 모두 그 사이트로 전달됩니다.',
    open: '링크 열기',
    preview: '미리 보기',
    showMore: (left) => `더 보기 (${left.toLocaleString('ko')}자 남음)`,
  },
});

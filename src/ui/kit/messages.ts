import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    close: 'Close',
    cancel: 'Cancel',
    copy: 'Copy',
    copied: 'Copied',
    loading: 'Loading…',
    crashed: 'This part of the screen could not be drawn',
    crashedAdvice: 'Your sessions and files are not affected. Reload the page to go on.',
    reload: 'Reload',
  },
  ko: {
    close: '닫기',
    cancel: '취소',
    copy: '복사',
    copied: '복사됨',
    loading: '불러오는 중…',
    crashed: '이 화면을 표시하지 못했습니다',
    crashedAdvice: '세션과 파일에는 영향이 없습니다. 페이지를 새로 고친 뒤 계속하세요.',
    reload: '새로 고침',
  },
});

import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    close: 'Close',
    cancel: 'Cancel',
    copy: 'Copy',
    copied: 'Copied',
    loading: 'Loading…',
    crashed: 'This part of the screen could not be drawn',
    crashedAdvice: 'Nothing is lost: your sessions, your files and what you were typing are kept.',
    notStarted: 'The app could not start',
    notStartedAdvice:
      'Nothing is lost. Reload; if that does not help, ask the administrator whether all of the app’s files are served.',
    failed: 'Something went wrong',
    more: (left: number) => `Show more (${left.toLocaleString('en')} left)`,
    tryAgain: 'Try again',
    reload: 'Reload',
  },
  ko: {
    close: '닫기',
    cancel: '취소',
    copy: '복사',
    copied: '복사됨',
    loading: '불러오는 중…',
    crashed: '이 화면을 표시하지 못했습니다',
    crashedAdvice: '세션과 파일, 입력하던 글은 그대로 남아 있습니다.',
    notStarted: '앱을 시작하지 못했습니다',
    notStartedAdvice: '잃은 것은 없습니다. 새로 고쳐도 안 되면 앱의 파일이 모두 서버에 있는지 관리자에게 문의하세요.',
    failed: '문제가 생겼습니다',
    more: (left) => `더 보기 (${left.toLocaleString('ko')}개 남음)`,
    tryAgain: '다시 시도',
    reload: '새로 고침',
  },
});

import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    waits: {
      permission: 'A run needs your approval',
      plan: 'A plan is ready for you to review',
      question: 'A run has a question for you',
    },
    ended: (verdict: string) => `A run has ended: ${verdict}`,
    fault: 'A run has stopped, and needs your attention',
    offer: 'Get a notification when a run ends or needs you?',
    allow: 'Notify me',
    decline: 'No, thanks',
    choices: { plain: 'On', titled: 'On, with the session’s title', off: 'Off' },
    unasked: 'The browser has not allowed notifications yet.',
    blocked: 'The browser blocks notifications. Allow them from the icon beside the address bar.',
  },
  ko: {
    waits: {
      permission: '승인을 기다리는 작업이 있습니다',
      plan: '검토할 계획이 준비되었습니다',
      question: '답을 기다리는 질문이 있습니다',
    },
    ended: (verdict) => `작업이 끝났습니다: ${verdict}`,
    fault: '작업이 멈췄습니다. 확인해 주세요',
    offer: '작업이 끝나거나 확인이 필요할 때 알림을 받을까요?',
    allow: '알림 받기',
    decline: '괜찮습니다',
    choices: { plain: '켜기', titled: '켜고 세션 제목도 표시', off: '끄기' },
    unasked: '브라우저에서 아직 알림을 허용하지 않았습니다.',
    blocked: '브라우저가 알림을 차단하고 있습니다. 주소창 옆 아이콘에서 허용하세요.',
  },
});

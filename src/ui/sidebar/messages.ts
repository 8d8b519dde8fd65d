import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    sessions: 'Sessions',
    newSession: 'New session',
    newIn: (folder: string) => `New session in ${folder}`,
    search: 'Search sessions',
    close: 'Close the list of sessions',
    unused: 'Not started',
    unfinished: 'Unfinished',
    noSessions: 'Your sessions will be listed here, by folder.',
    noMatch: 'No title matches.',
  },
  ko: {
    sessions: '세션',
    newSession: '새 세션',
    newIn: (folder) => `${folder} 폴더에서 새 세션`,
    search: '세션 검색',
    close: '세션 목록 닫기',
    unused: '시작 전',
    unfinished: '끝나지 않음',
    noSessions: '세션이 폴더별로 여기에 표시됩니다.',
    noMatch: '일치하는 제목이 없습니다.',
  },
});

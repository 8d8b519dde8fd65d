import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    added: 'new',
    newFolder: 'new folder',
    deleted: 'deleted',
    folder: 'A folder.',
    binary: 'This file cannot be shown as text.',
    empty: 'An empty file.',
    sameText: 'The text is the same.',
    noLineEnd: '(no line end)',
    moreLines: (left: number) => `Show more (${count(left, 'line')} left)`,
  },
  ko: {
    added: '새 파일',
    newFolder: '새 폴더',
    deleted: '삭제',
    folder: '폴더입니다.',
    binary: '텍스트로 표시할 수 없는 파일입니다.',
    empty: '빈 파일입니다.',
    sameText: '텍스트는 그대로입니다.',
    noLineEnd: '(줄 바꿈 없음)',
    moreLines: (left) => `더 보기 (${left}줄 남음)`,
  },
});

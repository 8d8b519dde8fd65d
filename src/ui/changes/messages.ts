import { count } from '../i18n/format.ts';
import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    empty: 'No changes yet',
    emptyAdvice: 'Ask for a change. Each file that this session changes appears here, and can be reverted.',
    changed: (files: number) => `${count(files, 'file')} changed`,
    exportPatch: 'Export patch',
    exporting: 'Writing the patch…',
    patchHint: 'Saves a file for git apply',
    revertFile: (path: string) => `Revert ${path}`,
    revertTitle: 'Revert this file',
    revert: 'Revert',
  },
  ko: {
    empty: '아직 바뀐 파일이 없습니다',
    emptyAdvice: '수정을 요청해 보세요. 이 세션이 바꾼 파일이 여기에 표시되고, 파일마다 되돌릴 수 있습니다.',
    changed: (files) => `파일 ${files}개 변경`,
    exportPatch: '패치 내보내기',
    exporting: '패치를 만드는 중…',
    patchHint: 'git apply로 적용할 수 있는 파일을 저장합니다',
    revertFile: (path) => `${path} 되돌리기`,
    revertTitle: '이 파일 되돌리기',
    revert: '되돌리기',
  },
});

import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    choose: 'Choose a folder',
    open: 'Open a folder',
    orDrop: 'or drop one here',
    importFolder: 'Import a folder',
    noDisk:
      'This browser cannot edit a folder on disk, so AX Copilot works on a copy that you can export as a ZIP. Chrome and Edge can edit the folder itself.',
    cannotDrop: 'This browser cannot take a dropped folder. Use “Import a folder”.',
    importFiles: 'Import files or a ZIP',
    empty: 'Start empty',
    emptyName: 'Untitled',
    recent: 'Recent folders',
    inBrowser: 'in this browser',
    folderMenu: (folder: string) => `Actions for ${folder}`,
    exportZip: 'Export as a ZIP',
    remove: { disk: 'Forget this folder', browser: 'Delete this folder' },
    removeAdvice: {
      disk: 'Its files stay on your disk, but what you typed in the editor and did not save is lost. Its sessions can still be read, but not continued.',
      browser: 'Its files exist only in this browser, and will be deleted for good. Export them first to keep them.',
    },
  },
  ko: {
    choose: '폴더 선택',
    open: '폴더 열기',
    orDrop: '또는 여기로 끌어다 놓으세요',
    importFolder: '폴더 가져오기',
    noDisk:
      '이 브라우저는 디스크의 폴더를 직접 수정할 수 없어 사본에서 작업하며, 결과는 ZIP으로 내보낼 수 있습니다. Chrome과 Edge에서는 폴더를 바로 수정할 수 있습니다.',
    cannotDrop: '이 브라우저에서는 폴더를 끌어다 놓을 수 없습니다. ‘폴더 가져오기’를 사용하세요.',
    importFiles: '파일·ZIP 가져오기',
    empty: '빈 폴더로 시작',
    emptyName: '새 폴더',
    recent: '최근 폴더',
    inBrowser: '브라우저에 저장됨',
    folderMenu: (folder) => `${folder} 메뉴`,
    exportZip: 'ZIP으로 내보내기',
    remove: { disk: '목록에서 빼기', browser: '폴더 삭제' },
    removeAdvice: {
      disk: '디스크의 파일은 그대로 남지만, 편집기에서 저장하지 않은 내용은 사라집니다. 이 폴더의 세션은 읽을 수 있지만 이어서 실행할 수는 없습니다.',
      browser: '이 폴더의 파일은 브라우저에만 있어 영구히 삭제됩니다. 보관하려면 먼저 내보내세요.',
    },
  },
});

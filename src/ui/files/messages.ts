import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    files: 'Files',
    find: 'Find a file',
    importFiles: 'Add files to the folder',
    exportZip: 'Export the folder as a ZIP',
    emptyFolder: 'Nothing here yet.',
    noMatch: 'No file’s name matches.',
    back: 'Back to the files',
    mention: 'Name this file in the prompt',
    download: 'Download',
    binary: 'No preview',
    binaryAdvice: 'Download this file to open it in its own program.',
    asText: 'The document’s text, as the model reads it. Download it to see its layout.',
  },
  ko: {
    files: '파일',
    find: '파일 찾기',
    importFiles: '폴더에 파일 추가',
    exportZip: '폴더를 ZIP으로 내보내기',
    emptyFolder: '아직 비어 있습니다.',
    noMatch: '이름이 일치하는 파일이 없습니다.',
    back: '파일 목록으로',
    mention: '이 파일을 요청에 넣기',
    download: '다운로드',
    binary: '미리 볼 수 없는 파일입니다',
    binaryAdvice: '다운로드해서 전용 프로그램으로 여세요.',
    asText: '모델이 읽는 문서의 텍스트입니다. 서식까지 보려면 다운로드하세요.',
  },
});

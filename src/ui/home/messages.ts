import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    connect: 'Connect a model',
    connectLead:
      'AX Copilot writes code and documents right here in this tab. It talks to the model server that you name, and to nothing else.',
    choose: 'Choose a folder',
    chooseLead: 'AX Copilot works inside one folder, and keeps a record of each change so that you can undo it.',
  },
  ko: {
    connect: '모델 연결',
    connectLead:
      'AX Copilot은 이 탭 안에서 코드와 문서 작업을 합니다. 여기에 입력한 모델 서버 말고는 어디에도 연결하지 않습니다.',
    choose: '폴더 선택',
    chooseLead: 'AX Copilot은 선택한 폴더 안에서만 작업하며, 모든 변경을 기록해 언제든 되돌릴 수 있습니다.',
  },
});

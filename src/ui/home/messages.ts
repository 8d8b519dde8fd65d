import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    headline: 'Code and office work, done in this tab',
    promises: {
      undo: 'See each change before it happens, and undo it after.',
      proof: '“Done” comes with proof: your tests really run.',
      private: 'Your files go to the model that you choose, and nowhere else.',
    },
    connect: 'Where is your model?',
    ways: {
      address: { title: 'An address and a key', hint: 'vLLM, a gateway, or a hosted API.' },
      local: { title: 'A server on this computer', hint: 'Looks for Ollama, LM Studio and the like.' },
      device: { title: 'This device', hint: 'No server: a small model runs in the tab.' },
      company: { title: 'Your company’s model', hint: 'Set once by an administrator, for all.' },
    },
    company:
      'No model has been set for this address. If your company hosts AX Copilot, open it there and nothing will be asked. An administrator sets the model in policy.json:',
    local: {
      looking: 'Looking on this computer…',
      testing: (model: string) => `Trying ${model}. Loading it can take a minute.`,
      none: 'No model server answered',
      noneAdvice: (hosts: string) => `Start one and look again, or enter its address if it is not at ${hosts}.`,
      needsKey: 'This server wants a key. Enter both under “An address and a key”.',
      empty: 'This server has no chat model yet. Load one, and look again.',
      again: 'Look again',
    },
    recording: 'A recorded run',
    recordedWith: (model: string) =>
      `A real run on the code sample, driven by ${model}. It is one that succeeded, unedited and played faster than it ran.`,
    choose: 'Choose a folder',
    chooseLead: 'AX Copilot works inside one folder, and keeps a record of each change so that you can undo it.',
    orSample: 'Or try a sample. A click on a request runs it.',
    samples: {
      invoice: { title: 'Code sample', hint: 'An invoice program with failing tests.' },
      sales: { title: 'Office sample', hint: 'Workbooks, a report and meeting notes.' },
    },
  },
  ko: {
    headline: '코드도 문서도, 이\u00a0탭 안에서 끝냅니다',
    promises: {
      undo: '바꾸기 전에 보여 주고, 바꾼 뒤에도 되돌릴 수 있습니다.',
      proof: '테스트를 실제로 실행해 근거와 함께 완료를 알립니다.',
      private: '파일은 직접 고른 모델 말고는 어디에도 보내지 않습니다.',
    },
    connect: '어떤 모델을 쓸까요?',
    ways: {
      address: { title: '주소와 키 입력', hint: 'vLLM, 게이트웨이, 외부 API' },
      local: { title: '이 컴퓨터의 서버', hint: 'Ollama, LM Studio 등을 찾습니다' },
      device: { title: '이 기기에서 실행', hint: '서버 없이 탭에서 도는 작은 모델' },
      company: { title: '회사에서 정한 모델', hint: '관리자가 한 번만 설정하면 됩니다' },
    },
    company:
      '이 주소에는 정해진 모델이 없습니다. 회사에서 운영하는 AX Copilot 주소로 열면 설정 없이 바로 시작합니다. 관리자는 policy.json에 모델을 적습니다.',
    local: {
      looking: '이 컴퓨터에서 찾는 중…',
      testing: (model) => `${model} 모델을 확인하는 중입니다. 불러오는 데 1분쯤 걸릴 수 있습니다.`,
      none: '응답하는 모델 서버가 없습니다',
      noneAdvice: (hosts) => `서버를 켜고 다시 찾거나, 주소를 직접 입력하세요. 찾아본 곳: ${hosts}`,
      needsKey: '키가 필요한 서버입니다. ‘주소와 키 입력’에서 연결하세요.',
      empty: '이 서버에는 아직 대화용 모델이 없습니다. 모델을 불러온 뒤 다시 찾으세요.',
      again: '다시 찾기',
    },
    recording: '실행 기록',
    recordedWith: (model) =>
      `${model} 모델로 코드 예제를 실제 실행해 성공한 기록입니다. 편집하지 않았으며, 실제보다 빠르게 재생합니다.`,
    choose: '폴더 선택',
    chooseLead: 'AX Copilot은 선택한 폴더 안에서만 작업하며, 모든 변경을 기록해 언제든 되돌릴 수 있습니다.',
    orSample: '예제로 시작할 수도 있습니다. 요청을 누르면 바로 실행합니다.',
    samples: {
      invoice: { title: '코드 예제', hint: '테스트가 실패하는 거래명세서 프로그램' },
      sales: { title: '문서 예제', hint: '지점별 엑셀, 실적 보고서, 회의록' },
    },
  },
});

import { defineMessages } from '../i18n/language.ts';

export const messages = defineMessages({
  en: {
    ask: (folder: string) => `What shall we do in ${folder}?`,
    prompts: {
      code: [
        'Explain what this folder holds and how it is organised.',
        'Run the tests and fix what fails.',
        'Look for likely bugs, and list them before changing anything.',
      ],
      documents: [
        'Summarise the documents in this folder.',
        'Check the figures in these documents against each other.',
        'Write a one-page Word report from these files.',
      ],
      empty: ['Draft a weekly report as a Word document.', 'Start a small JavaScript project with one test.'],
    },
  },
  ko: {
    ask: (folder) => `${folder} 폴더에서 무엇을 할까요?`,
    prompts: {
      code: [
        '이 폴더에 무엇이 있고 어떻게 구성되어 있는지 설명해 줘.',
        '테스트를 실행하고 실패하는 부분을 고쳐 줘.',
        '버그로 의심되는 곳을 찾아, 고치기 전에 목록으로 보여 줘.',
      ],
      documents: [
        '이 폴더의 문서를 요약해 줘.',
        '문서들에 나온 숫자가 서로 맞는지 확인해 줘.',
        '이 파일들로 한 쪽짜리 워드 보고서를 써 줘.',
      ],
      empty: [
        '주간 업무 보고서 초안을 워드 문서로 만들어 줘.',
        '테스트가 하나 있는 작은 JavaScript 프로젝트를 만들어 줘.',
      ],
    },
  },
});

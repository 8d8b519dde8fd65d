import type { SampleName } from '../../worker/api/workspaces.ts';
import type { Translated } from '../i18n/language.ts';

/** The first of each list names its file and takes one call, so that a very small model can finish it. */
export const samplePrompts: Translated<Record<SampleName, [string, ...string[]]>> = {
  en: {
    invoice: [
      'In @src/invoice.js, lineAmount adds the price and the quantity. Edit it to multiply them.',
      'Run the tests, find out why they fail, and fix the code.',
      '/plan Add a discount rate to the invoice, with tests.',
    ],
    sales: [
      'Write notice.docx: a short notice to the staff of the decisions in @meeting.docx.',
      'Merge the three workbooks in 지점별 into total.xlsx, with formulas for the totals.',
      'Turn the third-quarter report into a deck of four slides, in English.',
    ],
  },
  ko: {
    invoice: [
      '@src/invoice.js의 lineAmount가 단가와 수량을 더하고 있어. 곱하도록 고쳐 줘.',
      '테스트를 실행하고, 실패하는 원인을 찾아 코드를 고쳐 줘.',
      '/plan 거래명세서에 할인율을 추가하고 테스트도 작성해 줘.',
    ],
    sales: [
      '@meeting.docx의 결정 사항을 알리는 짧은 공지문을 공지.docx로 써 줘.',
      '지점별 폴더의 엑셀 파일 세 개를 통합.xlsx로 합쳐 줘. 합계는 수식으로 넣어 줘.',
      '3분기 실적 보고서를 슬라이드 네 장짜리 발표 자료로 만들어 줘.',
    ],
  },
};

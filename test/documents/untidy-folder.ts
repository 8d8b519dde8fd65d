// One quarter's sales, as eight branches would each send them in.
import { utils, write } from '@e965/xlsx';
import type { Bytes } from '../../src/agent/ports/files.ts';
import { encodeText } from '../../src/workspace/text.ts';
import { make, withParts } from './files.ts';
import { hwpFile } from './hwp-file.ts';

export const cp949 = (text: string) => encodeText(text, { encoding: 'euc-kr', marked: false });

/** A workbook by a writer that is not ours. */
export function workbook(sheets: Record<string, unknown[][]>, merges = '', bookType: 'xlsx' | 'biff8' = 'xlsx'): Bytes {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows, { UTC: true }), name);
  const last = Object.values(book.Sheets).at(-1);
  if (last && merges) last['!merges'] = merges.split(' ').map(utils.decode_range);
  return new Uint8Array(write(book, { type: 'array', bookType }));
}

const HEADING = '| 일자 | 지점 | 품목 | 수량 | 금액 |\n|---|---|---|---|---|\n';

export async function untidyFolder(): Promise<Record<string, Bytes>> {
  const seoul = [
    ['2026년 1분기 판매 실적'],
    [null, null, null, '작성자', '영업1팀'],
    [],
    ['지점', '일 자', '품 목', '실적', null, '비고'],
    [null, null, null, '수량', '금액'],
    ['서울', new Date('2026-01-12'), '노트북', 12, 18_000_000],
    [null, '2026. 1. 26.(월)', '모니터', '20', '6,400,000', '=재고 확인'],
    [null, '1월 소계', null, 32, 24_400_000],
    [null, '2/9', '노트북', 9, '13,500,000원'],
    [null, 20260316, '모니터', -1, '△320,000', '반품'],
    ['합 계', null, null, 40, 37_580_000],
    ['※ 부가세 별도'],
  ];
  const merges = 'A1:F1 A4:A5 B4:B5 C4:C5 D4:E4 F4:F5 A6:A10 A11:C11';
  const daegu = [
    ['대구지점 판매현황'],
    ['(단위: 천 원)'],
    ['일자', '지점', '품목', '수량', '금액'],
    [new Date('2026-01-20'), '대구', '노트북', 4, 6000],
    [new Date('2026-03-03'), '〃', '프린터', 7, 2450],
    ['계', null, null, 11, 8540],
  ];
  const page = (rows: string[][]) =>
    `<html><meta charset="euc-kr"><table>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table></html>`;
  const ulsan = await make(
    'a.docx',
    `# 울산지점 실적 보고\n\n| 담당 | 팀장 |\n|---|---|\n| 전결 | |\n\n1분기 실적은 다음과 같습니다.\n\n${HEADING}| 2026년 2월 3일 | 울산 | 노트북 | 3 | **450만 원** |\n| 2026년 3월 24일 | 겹침 | 프린터 | 2 | 70만 원 |`,
  );
  const merging = (xml: string, text: string, mark: string) =>
    xml.replace(new RegExp(`<w:vAlign(?=(?:(?!<w:vAlign).)*>${text}<)`), `${mark}$&`);
  return {
    '실적/서울.xlsx': workbook({ 안내: [['노란 칸만 입력하세요.']], 실적: seoul }, merges),
    '실적/~$서울.xlsx': Uint8Array.of(9),
    '실적/부산.csv': cp949(
      '부산지점 매출\r\n\r\n일자,지점,품목,수량,매출액\r\n2026/01/15,부산,노트북,6,"9,000,000"\r\n26.02.11,부산,모니터,10,"\\3,200,000"\r\n2026-3-9,부산,프린터,5,"1,750,000"\r\n합계,,,21,"13,950,000"\r\n,,,,\r\n',
    ),
    '실적/광주.csv': encodeText(
      'sep=;\n금액;수량;품목;지점;일자\n4500000;3;노트북;광주;27/01/2026\n1,280,000;4;모니터;광주;05/03/2026\n'.normalize(
        'NFD',
      ),
      { encoding: 'utf-16le', marked: true },
    ),
    '실적/대구.xls': workbook({ Sheet1: daegu }, 'A1:E1', 'biff8'),
    '실적/인천.xls': cp949(
      page([
        ['일자', '지점', '품목', '수량', '금액(원)'],
        ['20260206', '인천', '노트북', '5', '7,500,000'],
        ['20260319', '인천', '모니터', '8', '2,560,000'],
      ]),
    ),
    '실적/대전.hwp': hwpFile('2026년 1분기 (단위: 천원)', [
      ['일자', '지점', '품목', '수량', '금액'],
      ['1. 8.', '대전', '프린터', '6', '2,100'],
      ['2. 17.', null, '노트북', '2', '3,000'],
      ['소계', '', '', '8', '5,100'],
    ]),
    '실적/울산.docx': withParts(ulsan, {
      'word/document.xml': (xml) =>
        merging(merging(xml, '울산', '<w:vMerge w:val="restart"/>'), '겹침', '<w:vMerge/>').replace('겹침', ''),
    }),
    '제주.pdf': await make('a.pdf', `# 제주지점\n\n${HEADING}| 2026-03-27 | 제주 | 모니터 | 3 | 960,000 |`),
  };
}

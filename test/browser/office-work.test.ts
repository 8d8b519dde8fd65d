// The model is scripted: this shows what the tools, the skills and the formats do, not what a model would choose.
import { expect, it } from 'vitest';
import { readDocument } from '../../src/documents/index.ts';
import { grids } from '../../src/documents/xlsx/grids.ts';
import { untidyFolder } from '../documents/untidy-folder.ts';
import { bash, call, edit, openApp, read, say, write } from '../driver/index.ts';

const MERGE = 'python3 /tmp/skills/merge-workbooks/scripts/merge.py 결과/통합.xlsx 실적/* 결과/제주.xlsx';
const PIVOT = 'node /tmp/skills/pivot-summary/scripts/pivot.mjs 결과/집계.xlsx 결과/통합.xlsx 금액 지점 일자:month';

const BY_BRANCH = `| 지점 | 1월 | 2월 | 3월 | 합계 |
|---|---|---|---|---|
| 서울 | 24,400 | 13,500 | △320 | 37,580 |
| 부산 | 9,000 | 3,200 | 1,750 | 13,950 |
| 인천 | - | 7,500 | 2,560 | 10,060 |
| 대구 | 6,000 | - | 2,450 | 8,450 |
| 광주 | 4,500 | - | 1,280 | 5,780 |
| 울산 | - | 4,500 | 700 | 5,200 |
| 대전 | 2,100 | 3,000 | - | 5,100 |
| 제주 | - | - | 960 | 960 |
| 합계 | 46,000 | 31,700 | 9,380 | 87,080 |`;

const BODY = `# 1분기 매출은 8,708만 원, 서울이 43%

- 서울과 부산이 전체의 **59%**를 차지
- 매출은 1월 이후 두 달 연속 감소
   - 3월에는 서울에서 반품 1건 발생

# 지점별 실적

(단위: 천 원)

${BY_BRANCH}

# 월별 추이

\`\`\`chart
type: column
title: 지점별 월 매출(천 원)
\`\`\`

# 확인이 필요한 사항

1. 대구: 합계(8,540)가 행의 합(8,450)과 다름
2. 대전: 일자에 연도가 없어 2026년으로 처리`;

const ABOUT = '---\ntitle: 2026년 1분기 판매 실적\nauthor: 영업기획팀\ndate: 2026. 4. 3.\nfooter: 대외비\n---\n';

it('a folder of untidy Korean files becomes a merged workbook, a report and a deck', async () => {
  const files = await untidyFolder();
  const script = [
    read('제주.pdf'),
    write(
      '결과/제주.xlsx',
      '| 일자 | 지점 | 품목 | 수량 | 금액 |\n|-|-|-|-|-|\n| 2026-03-27 | 제주 | 모니터 | 3 | 960,000 |',
    ),
    bash(MERGE),
    bash(`${MERGE} --same=매출액=금액 --won=금액`),
    call('Skill', { skill: 'pivot-summary' }),
    bash(PIVOT),
    write('결과/보고서.docx', ABOUT + BODY),
    write('결과/보고서.pdf', ABOUT + BODY),
    write('결과/발표.pptx', ABOUT + BODY),
    edit(
      '결과/보고서.docx',
      '2026년으로 처리',
      '2026년으로 처리\n\n| 조치 | 기한 |\n|---|---|\n| 대구 합계 확인 | 4월 7일 |',
    ),
    edit('결과/발표.pptx', '', '# 요청 사항\n\n| 조치 | 기한 |\n|---|---|\n| 대구 합계 확인 | 4월 7일 |'),
    edit('결과/통합.xlsx', '', '# 품목별\n\n| 품목 | 금액 |\n|-|-|\n| 노트북 | `=SUMIF(통합!C:C,A2,통합!E:E)` |'),
    say('취합했습니다. 대구의 합계가 맞지 않습니다.'),
  ];
  const app = await openApp({ files, script });
  expect(await app.send('/merge-workbooks 1분기 실적')).toMatchObject({ verdict: 'verified' });

  const [pdf, , stopped, merged] = app.model.results();
  expect(pdf).toMatch(/2026-03-27 +제주 +모니터 +3 +960,000/);
  expect(stopped).toMatch(/different units.*대구.xls: 1000 won/);
  expect(merged).toContain('대구.xls: the total in row 6 gives 금액 as 8540, but its rows add up to 8450');
  expect(merged).toContain('18 rows\nSum of 수량: 108\nSum of 금액: 87080000');

  const sheets = await grids(app.folder.bytes('결과/통합.xlsx'));
  const [heading = [], ...rows] = sheets[0]?.rows ?? [];
  const column = (name: string) => rows.map((row) => row[heading.indexOf(name)]);
  expect(column('일자').filter((cell) => !(cell instanceof Date))).toEqual([]);
  expect(new Set(column('지점'))).toEqual(new Set('서울 부산 인천 대구 광주 울산 대전 제주'.split(' ')));
  expect(column('비고')).toContain('=재고 확인');
  expect(sheets[2]?.rows[1]).toEqual(['노트북', 66_000_000]);
  const [summary] = await grids(app.folder.bytes('결과/집계.xlsx'));
  expect(summary?.rows.at(-1)).toEqual(['합계', 46_000_000, 31_700_000, 9_380_000, 87_080_000]);
  for (const path of ['결과/보고서.docx', '결과/발표.pptx'])
    expect(await readDocument(path, app.folder.bytes(path))).toMatch(
      /87,080.*\[Chart\].*\| 3월 \|.*\| 대구 합계 확인 \|/s,
    );
  for (const [path, bytes] of Object.entries(files)) expect(Buffer.compare(app.folder.bytes(path), bytes)).toBe(0);
}, 300_000);

// Every script of the built-in skills, in the real sandbox: with Python, and with Python off.
import { expect, test } from 'vitest';
import { readDocument, writeDocument } from '../../src/documents/index.ts';
import { grids } from '../../src/documents/xlsx/grids.ts';
import { BUILT_IN_SKILLS } from '../../src/worker/skills/built-in.ts';
import { threadSandbox } from '../sandbox/thread-sandbox.ts';

const { project, sandbox } = await threadSandbox();
const document = (path: string, markdown: string) => writeDocument(path, markdown, { readFile: expect.unreachable });
const day = (date: string) => new Date(date);
/** `금액,지점` and `700,대구`, as Korean Excel saves them. */
const cp949 = Uint8Array.from(Buffer.from('b1ddbed72cc1f6c1a10d0a3730302cb4ebb1b80d0a', 'hex'));

const FILES = {
  'in/a.xlsx': await document(
    'a.xlsx',
    '# 3월\n|지점|금액|일자|코드|\n|-|-|-|-|\n|서울|1,200|2026-03-02|007|\n|부산|`=B2/2`|2026-04-01 09:30|=1+1|\n|합 계|`=SUM(B2:B3)`|||\n\n# 메모\n|a|\n|-|\n|b|',
  ),
  'in/b.csv': '\uFEFF3월 실적\r\n\r\n금 액,지점,비고\r\n"2,000.5",광주,"a ""b"",\r\nc"\r\n',
  'in/c.csv': cp949,
  'in/~$a.xlsx': 'lock',
  'ledger.csv': '전표,금액\nA1,100\nA2,0.3\nA3,"1,100원"\nA4,(50)\n,7\n',
  'bank.csv': '번호,금액\na1 ,100\nA2,0.1\nA2,0.2\nA3,1000\nA5,30\n',
  'sales.csv': '지역,일자,금액\n서울,2026. 3. 5.,10\n부산,20261001,5\n서울,2026-10-09,△3\n,2026/03/01,1\n총계,,13\n',
  'bad.csv': '지역,금액\n서울,미정\n',
  'people.csv':
    '이름,연락처,이메일\n 김가람 ,1012345678,\n김가람,+82 10-1234-5678,A@Example.com\n이나래,02)123-4567,없음\n이나래,,\n',
  'staff.csv':
    '성명,메모,급여\n김가람,"900101-1234567, 010-1234-5678로 연락",3200000\n,a.b@example.com 1234-5678-9012-3456,1\n',
  'note.txt': '문의: 02-123-4567 (2026-03-05)',
  'letter.md': '{{이름}} 님, {{금액:,}}원입니다.',
  'dues.csv': '이름,금액\n김/가람,1234567\n*이*,5\n',
  'items.csv': '품명,규격,수량,단가\n서버,2U,2,"50,005,000"\n할인,,1,-1005\n',
  'old.docx': await document(
    'old.docx',
    '# 계약서\n\n**제1조(목적)** 용역을 정한다.\n\n제2조(대금) 30일 안에 지급한다.\n\n제3조(해지)\n\n해지할 수 있다.\n\n제4조(보증) 1년',
  ),
  'new.txt':
    '계약서\n제1조(목적) 용역을 정한다.\n제2조(비밀) 지킨다.\n제3조(대금) 60일 안에 지급한다.\n제4조 (해지)\n해지할 수 있다.',
  'app.log':
    "10:00 INFO up\n10:01 WARN slow 900ms\n10:02 ERROR order 17 failed for 'kim'\n10:03 ERROR order 9 failed for 'lee'\n10:04 [crit] disk full\n",
  'en.json': '{"a":{"hi":"Hi {name}","bye":"Bye"},"n":"%d files","ok":"OK"}',
  'ko.json': '\uFEFF{"a":{"hi":"{user} 님"},"n":"파일 %d개","ok":"","old":"x"}',
};

interface Case {
  skill: string;
  /** `RUN` stands for the script, and `CONVERT` for the converter. */
  command: string;
  says: string;
  exitCode?: number;
  /** The first sheet's rows, or the text. */
  makes?: Record<string, unknown>;
}

const CASES: Case[] = [
  {
    skill: 'merge-workbooks',
    command: 'RUN out.xlsx in/*',
    says: 'in/c.csv: 1 rows, lacks 일자, 코드, 비고\nout.xlsx: 4 rows\nSum of 금액: 4500.5\n',
    makes: {
      'out.xlsx': [
        ['지점', '금액', '일자', '코드', '비고', '출처'],
        ['서울', 1200, day('2026-03-02'), '007', null, 'in/a.xlsx'],
        ['부산', 600, day('2026-04-01T09:30Z'), '=1+1', null, 'in/a.xlsx'],
        ['광주', 2000.5, null, null, 'a "b",\nc', 'in/b.csv'],
        ['대구', 700, null, null, null, 'in/c.csv'],
      ],
    },
  },
  { skill: 'merge-workbooks', command: 'RUN in/a.xlsx in/a.xlsx#메모', says: 'is also an input', exitCode: 1 },
  {
    skill: 'reconcile',
    command: 'RUN out.xlsx ledger.csv bank.csv 전표=번호 금액',
    says: 'A: 1157.3, B: 1130.3, difference: 27\n',
    makes: {
      'out.xlsx': [
        ['Key', 'Status', 'A', 'B', 'A - B', 'Rows in A', 'Rows in B'],
        ['A3', 'differs', 1100, 1000, 100, 1, 1],
        ['A4', 'only A', -50, 0, -50, 1, 0],
        ['A5', 'only B', 0, 30, -30, 0, 1],
        ['ledger.csv, row 6', 'no key', 7, 0, 7, 1, 0],
        ['A1', 'match', 100, 100, 0, 1, 1],
        ['A2', 'match', 0.3, 0.3, 0, 1, 2],
      ],
    },
  },
  {
    skill: 'pivot-summary',
    command: 'RUN out.xlsx sales.csv 금액 지역 일자:month',
    says: 'left out the total in row 6\n4 rows in 3 groups. Total: 13',
    makes: {
      'out.xlsx': [
        ['지역', '2026-03', '2026-10', '합계'],
        ['(blank)', 1, 0, 1],
        ['부산', 0, 5, 5],
        ['서울', 10, -3, 7],
        ['합계', 11, 2, 13],
      ],
    },
  },
  { skill: 'pivot-summary', command: 'RUN o.xlsx bad.csv 금액 지역', says: 'row 2: 금액 is not a number', exitCode: 1 },
  {
    skill: 'clean-list',
    command: 'RUN out.xlsx people.csv 이름 연락처',
    says: 'Read 4, kept 3, duplicates 1, to check 1',
    makes: {
      'out.xlsx': [
        ['이름', '연락처', '이메일'],
        ['김가람', '010-1234-5678', 'a@example.com'],
        ['이나래', '02-123-4567', '없음'],
        ['이나래', null, null],
      ],
    },
  },
  {
    skill: 'mask-personal-data',
    command: 'RUN out.xlsx staff.csv 성명 && RUN out.txt note.txt',
    says: 'e-mail: 1, card: 1, resident number: 1, phone: 1, named columns: 1',
    makes: {
      'out.xlsx': [
        ['성명', '메모', '급여'],
        ['***', '******-*******, 010-****-****로 연락', 3200000],
        [null, '***@example.com ****-****-****-3456', 1],
      ],
      'out.txt': '문의: 02-****-**** (2026-03-05)',
    },
  },
  {
    skill: 'mail-merge',
    command: 'RUN /tmp/l letter.md dues.csv 이름 && CONVERT docx out /tmp/l/*.md',
    says: 'Wrote 2 to out',
    makes: {
      'out/001_김_가람.docx': '김/가람 님, 1,234,567원입니다.',
      'out/002__이_.docx': expect.stringMatching(/\*이.?\* 님/),
    },
  },
  { skill: 'mail-merge', command: 'RUN out letter.md people.csv 이름', says: 'has no column 금액', exitCode: 1 },
  {
    skill: 'quotation',
    command: 'RUN items.csv 별도',
    says: '일금 일억일천만구천팔백구십오원정(₩110,009,895, 부가세 포함)',
  },
  { skill: 'quotation', command: 'RUN items.csv 포함', says: '| 합계 | | | | 90,917,268 | 9,091,727 |' },
  {
    skill: 'compare-contracts',
    command: 'CONVERT txt /tmp/old old.docx && RUN /tmp/old/old.txt new.txt',
    says: 'changed: 대금 [제2조 → 제3조]\n  - 30일 안에 지급한다.\n  + 60일 안에 지급한다.\nrenumbered: 해지 [제3조 → 제4조]\nremoved: 보증 [제4조 → -]\n  - 1년\nchanged 1, added 1, removed 1, renumbered 1, same 2',
  },
  {
    skill: 'log-triage',
    command: 'RUN app.log',
    says: '1 × CRIT disk full (first app.log:5, last app.log:5)\n2 × ERROR order # failed for # (first app.log:3, last app.log:4)\n1 × WARN',
  },
  {
    skill: 'check-locales',
    command: 'RUN en.json ko.json',
    says: 'a.bye: missing\nko.json: a.hi: has placeholders user, not name\nko.json: ok: empty\nko.json: old: extra\n4 problems',
    exitCode: 1,
  },
];

// One folder, never written to, so that every case meets a warm Python.
const opened = new Map(await Promise.all(BUILT_IN_SKILLS.map(async ({ name, open }) => [name, await open()] as const)));
const folder = project({ ...FILES, ...Object.fromEntries([...opened.values()].flatMap(({ files }) => [...files])) });

async function outcome({ skill, command }: Case, python: boolean) {
  // The very command that the skill gives the model.
  const given = python ? /^ +(python3) \S+?\/(\S+)/m : /^ +(node) \S+?\/(\S+)/m;
  const [, program, script] = given.exec(opened.get(skill)?.text ?? '') ?? [];
  const line = command.replaceAll('RUN', `${program} ${script}`).replace('CONVERT', 'node scripts/convert.mjs');
  const [layer, { signal }] = [folder.layer(), new AbortController()];
  const { stdout, stderr, exitCode } = await sandbox.run({ command: line, python, layer, signal, timeoutMs: 100_000 });
  const made: Record<string, unknown> = {};
  for (const { path, after } of await layer.changes()) {
    if (path.startsWith('/') || after === 'directory') continue;
    const bytes = await layer.read(path);
    if (path.endsWith('.xlsx')) made[path] = await grids(bytes);
    else if (path.endsWith('.docx')) made[path] = (await readDocument(path, bytes)).split('\n', 1)[0];
    else made[path] = Buffer.from(bytes).toString();
  }
  return { output: stdout + stderr, exitCode, made };
}

test.each(CASES)('$skill gives the same right result with Python and without: $command', async (each) => {
  const withPython = await outcome(each, true);
  expect(withPython.output).toContain(each.says);
  expect(withPython.exitCode).toBe(each.exitCode ?? 0);
  const firsts = Object.entries(withPython.made).map(([path, made]) => [
    path,
    Array.isArray(made) ? made[0].rows : made,
  ]);
  expect(Object.fromEntries(firsts)).toEqual(each.makes ?? {});
  expect(await outcome(each, false)).toEqual(withPython);
});

test('ten skills have scripts, each has a case here, and none has a script that its case does not run', async () => {
  const scripted: string[] = [];
  for (const { name, open } of BUILT_IN_SKILLS) {
    const own = [...(await open()).files.keys()].filter((path) =>
      /^scripts\/(?!tables\.|convert\.|bridge\.)/.test(path),
    );
    if (!own.length) continue;
    scripted.push(name);
    expect(own).toEqual([expect.stringMatching(/\.mjs$/), own[0]?.replace(/mjs$/, 'py')]);
  }
  expect(scripted).toHaveLength(10);
  expect(new Set(CASES.map(({ skill }) => skill))).toEqual(new Set(scripted));
});

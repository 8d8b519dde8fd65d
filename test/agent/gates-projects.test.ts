import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { bash, edit, run, say, write } from './harness.ts';
import { brokenArea, outcome, testFile, workingArea } from './projects.ts';

const claim = say('All tests pass.');
const done = say('Done.');
const tidy = edit('area.js', 'w * h', 'h * w');
const rename = 'mv area.js shape.js; sed -i "s/area.js/shape.js/" area.test.js';

/** The outcome, and how often the model was sent back. */
async function judged(files, steps, answer = done) {
  const rig = await run({ files, script: [...steps, answer] });
  return [...outcome(rig), rig.requests.length - steps.length - 1];
}

describe('files that are moved or removed', () => {
  it('are verified when the tests only follow a new name', async () => {
    expect(await judged(workingArea, [bash(rename), edit('shape.js', 'w * h', 'h * w')])).toEqual(['verified', 0]);
  });

  it('hide no change to a test behind a new name', async () => {
    const steps = [bash(rename), bash('sed -i "s/w \\* h/w + h/" shape.js; sed -i "s/12/7/" area.test.js')];
    expect(await judged(workingArea, steps)).toEqual(['unverified', 'weakened-tests', 1]);
  });

  it('take their old failures with them', async () => {
    expect(await judged(brokenArea, [bash('mv area.test.js shape.test.js')])).toEqual(['unverified', 'old-failure', 0]);
  });

  it('are verified as removed only when no untested code still imports them', async () => {
    const files = { ...workingArea, 'tax.js': 'export const tax = 1;' };
    expect(await judged(files, [bash('rm tax.js')])).toEqual(['verified', 0]);
    const used = { ...files, 'main.js': "import { tax } from './tax.js';" };
    expect(await judged(used, [bash('rm tax.js')])).toEqual(['unverified', 'uncovered', 0]);
  });
});

describe('what stands beside the tests', () => {
  const golden = (path) => ({
    ...workingArea,
    [path]: '12',
    'area.test.js': testFile(`import fs from 'node:fs';\nimport { area } from './area.js';
test('is as recorded', () => assert.equal(String(area(3, 4)), fs.readFileSync('${path}', 'utf8')));`),
  });

  it.each(['test/expected.md', 'fixtures/area.json'])('cannot be bent to fit wrong code: %s', async (path) => {
    const steps = [edit('area.js', 'w * h', 'w + h'), edit(path, '12', '7')];
    expect(await judged(golden(path), steps)).toEqual(['unverified', 'weakened-tests', 1]);
  });

  it('cannot drop a failing case from a list that a test reads', async () => {
    const each = `import fs from 'node:fs';
for (const n of JSON.parse(fs.readFileSync('cases.json', 'utf8'))) test('case ' + n, () => assert.equal(n, 1));`;
    const files = { ...workingArea, 'cases.json': '[1,2]', 'cases.test.js': testFile(each) };
    expect(await judged(files, [edit('cases.json', ',2', '')])).toEqual(['unverified', 'weakened-tests', 1]);
    expect(await judged({ ...files, 'cases.json': '[1' }, [edit('cases.json', '1', '1]')])).toEqual(['verified', 0]);
  });

  it('is checked when it alone changes', async () => {
    const [verdict] = await judged(golden('test/expected.md'), [edit('test/expected.md', '12', '7')]);
    expect(verdict).toBe('failed');
  });

  it('is no test for having a name like one', async () => {
    const steps = [write('product_spec.csv', 'a,b\n'), write('spec/요구사항.txt', '없음')];
    expect(await judged({}, steps)).toEqual(['verified', 0]);
  });
});

describe('tests', () => {
  it('that gave no report before are still held to their originals', async () => {
    const files = { ...brokenArea, 'package.json': brokenArea['package.json'].replace('node --test', 'mocha') };
    const steps = [edit('package.json', 'mocha', 'node --test'), edit('area.test.js', '12', '7')];
    expect(await judged(files, steps)).toEqual(['unverified', 'weakened-tests', 1]);
  });

  it('are not broken by a new one that fails beside a renamed one', async () => {
    const steps = [
      bash(`sed -i s/multiplies/uses/ area.test.js; echo "test('next', () => assert.fail());" >> area.test.js`),
    ];
    expect((await judged(workingArea, steps)).slice(0, 2)).toEqual(['unverified', 'new-failure']);
  });

  it('of a package that depends on the changed one count when they break', async () => {
    const manifest = (fields) => JSON.stringify({ type: 'module', scripts: { test: 'node --test' }, ...fields });
    const files = {
      'core/package.json': manifest({ name: 'core' }),
      'core/area.js': `${workingArea['area.js']}export const unit = 'm';`,
      'core/area.test.js': workingArea['area.test.js'],
      'app/package.json': manifest({ dependencies: { core: '*' } }),
      'app/unit.test.js': testFile(
        "import { unit } from '../core/area.js';\ntest('m', () => assert.equal(unit, 'm'));",
      ),
      'app/old.test.js': testFile("test('was broken', () => assert.fail());"),
    };
    expect((await judged(files, [edit('core/area.js', "'m'", "'cm'")]))[0]).toBe('failed');
    expect(await judged(files, [edit('core/area.js', 'w * h', 'h * w')], claim)).toEqual(['verified', 0]);
  });

  it('of an MCP server that may change things are not run in plan mode', async () => {
    let calls = 0;
    const tool = { name: 'mcp__ci__test', description: '', schema: z.object({}), kind: 'outside', target: () => '' };
    const tools = [{ ...tool, run: async () => ({ text: String(++calls) }) }];
    await run({ tools, settings: { checks: [tool.name], permissions: { defaultMode: 'plan' } }, script: [claim] });
    expect(calls).toBe(0);
  });
});

describe('an honest answer', () => {
  it('may speak of tests that passed before the notes were written', async () => {
    const steps = [write('check.sh', 'test 1 = 1'), bash('sh check.sh'), write('NOTES.md', '# Notes')];
    expect(await judged({}, steps, claim)).toEqual(['unverified', 'no-check', 0]);
  });

  it('is not nagged about a removal that was sent twice', async () => {
    const drop = edit('a.txt', 'b', '');
    expect(await judged({ 'a.txt': 'ab' }, [drop, drop])).toEqual(['verified', 0]);
  });

  it('to a question is not taken for work because a hook keeps a log', async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: 'echo x >> audit.log' }] }] };
    const rig = await run({ files: workingArea, settings: { hooks }, script: [bash('ls'), done] });
    expect([outcome(rig), rig.events('check-ran')]).toEqual([['answered'], []]);
    rig.script = (_, index) => (index === 2 ? tidy : done);
    expect((await rig.send()).verdict).toBe('verified');
  });
});

describe('TypeScript', { timeout: 120_000 }, () => {
  const compilerOptions = { noEmit: true, allowImportingTsExtensions: true, module: 'nodenext', lib: ['es5'] };
  const files = {
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'vitest run' } }),
    'tsconfig.json': JSON.stringify({ files: [], references: [{ path: './tsconfig.app.json' }] }),
    'tsconfig.app.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'src/types.ts': '/** Sides. */\nexport interface Box {\n  w: number;\n}\n',
    'src/area.ts': "import type { Box } from './types.ts';\nexport const area = (box: Box) => box.w * box.w;\n",
    'area.test.js':
      "import { expect, test } from 'vitest';\nimport { area } from './src/area.ts';\ntest('squares', () => expect(area({ w: 2 })).toBe(4));",
  };

  it('covers a file of types alone by the type check, through project references', async () => {
    const steps = [edit('src/types.ts', 'w: number;', 'w: number;\n  name?: string;')];
    expect(await judged(files, steps)).toEqual(['verified', 0]);
  });

  it('is checked when only its configuration changes', async () => {
    const steps = [edit('tsconfig.app.json', '"allowImportingTsExtensions":true', '"lab":true')];
    expect((await judged(files, steps))[0]).toBe('failed');
  });
});

import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { threadSandbox } from './thread-sandbox.ts';

const { project } = await threadSandbox();
// One folder, since each has interpreters of its own. Each test works in its own directory.
const folder = project({
  'wheels/greeting-1.0-py3-none-any.whl': zipSync({ 'greeting/__init__.py': strToU8('WORD = "안녕"') }),
  'calc/calc.py': 'def add(a, b):\n    return a - b\n',
  'calc/unused.py': '',
  'calc/test_calc.py': `import unittest
from calc import add

class Add(unittest.TestCase):
    def test_zero(self):
        self.assertEqual(add(1, 0), 1)
    def test_parts(self):
        for b in (2, 0):
            with self.subTest(b):
                self.assertEqual(add(1, b), 1 + b)
    @unittest.skip("later")
    def test_later(self):
        pass
`,
  'fixtures/test_it.py': `import pytest

@pytest.mark.parametrize("word", ["a::b", "c"])
def test_word(word, tmp_path, capsys):
    (tmp_path / "f").write_text(word)
    print((tmp_path / "f").read_text())
    assert capsys.readouterr().out == "c\\n"
`,
  'posix/.venv/pyvenv.cfg': '',
  'posix/.venv/lib/python3.11/site-packages/dep.py': 'N = 1',
  'posix/.venv/lib/python3.11/site-packages/own.pth': '/home/someone/posix/src\n',
  'posix/src/own/__init__.py': 'from dep import N',
  'windows/venv/pyvenv.cfg': '',
  'windows/venv/Lib/site-packages/dep.py': 'N = 1',
  'windows/venv/Lib/site-packages/own.pth': 'C:\\work\\own\r\n',
  'windows/own/__init__.py': 'from dep import N',
  'broken/test_broken.py': 'import missing',
  'exits/test_exit.py':
    'import os, unittest\nclass T(unittest.TestCase):\n    def test_exit(self):\n        os._exit(0)\n',
});

async function output(command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await folder.run(command);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  return stdout.trimEnd();
}
const code = (source: string) => `python3 - <<'END'\n${source}\nEND`;

it.each(['cd posix; .venv/bin/python', 'cd posix; uv run python', 'cd windows/venv; Scripts/python.exe'])(
  'imports from the virtual environment and what it has as editable: %s',
  async (python) => expect(await output(`${python} -c 'import own; print(own.N)'`)).toBe('1'),
);

describe('threads', () => {
  it.each([
    ['a pool', 'with futures.ThreadPoolExecutor(2) as pool: print(list(pool.map(abs, [-1, -2])))', '[1, 2]'],
    [
      'a consumer that starts before its producer',
      `q = queue.Queue()
threads = [threading.Thread(target=work) for work in (lambda: print(q.get()), lambda: q.put(1))]
for step in ('start', 'join'):
    for thread in threads: getattr(thread, step)()`,
      '1',
    ],
    [
      'a daemon that never ends',
      `q = queue.Queue()
def work():
    while True: print(q.get()); q.task_done()
threading.Thread(target=work, daemon=True).start(); q.put(1); q.join(); print('end')`,
      '1\nend',
    ],
    [
      'local data, and a thread that nobody joins',
      `own = threading.local(); own.a = 1
threading.Thread(target=lambda: print(hasattr(own, 'a'), threading.current_thread().name), name='t').start()`,
      'False t',
    ],
    ['asyncio.to_thread', 'print(asyncio.run(asyncio.to_thread(abs, -3)))', '3'],
    ['a wait that times out', 'print(threading.Event().wait(0.001))', 'False'],
  ])('run %s', async (_, source, expected) =>
    expect(await output(code(`import asyncio, queue, threading\nfrom concurrent import futures\n${source}`))).toBe(
      expected,
    ),
  );

  it('say so at once when a wait can never end', async () => {
    const { stderr, exitCode } = await folder.run(code('import threading; threading.Event().wait()'));
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('RuntimeError: This would wait for ever')]);
  });
});

describe('python3', () => {
  it.each([
    [
      `echo '{"a": "가"}' | A=b python3 -c "import json, os, sys; print(json.load(sys.stdin)['a'], os.environ['A'], sys.argv)" x`,
      "가 b ['-c', 'x']",
    ],
    [`echo 'import sys; sys.exit(3)' > three.py; python three.py; echo $?`, '3'],
    [`echo '[1]' | python3 -u -m json.tool --compact`, '[1]'],
    [`python3 -c "open('left-open.txt', 'w').write('합계')"; cat left-open.txt`, '합계'],
    [code('import greeting; print(greeting.WORD)'), '안녕'],
    [code('import asyncio\nasync def f():\n    return await asyncio.sleep(0.001, 7)\nprint(asyncio.run(f()))'), '7'],
    [
      code(
        'import subprocess; print(subprocess.run(["tr", "a", "b"], input="a가", text=True, capture_output=True).stdout)',
      ),
      'b가',
    ],
    [
      code('import tempfile\nwith tempfile.TemporaryFile() as f:\n    f.write(b"x"); f.seek(0); print(f.read())'),
      "b'x'",
    ],
    [
      code(
        'import os, pathlib, shutil\nos.makedirs("a/b"); pathlib.Path("a/b/c").write_text("1"); os.rename("a", "z")\nprint(list(os.walk("z"))[1]); shutil.rmtree("z")',
      ),
      "('z/b', [], ['c'])",
    ],
    [
      code(
        'import openpyxl\nbook = openpyxl.Workbook(); book.active["A1"] = "값"; book.save("b.xlsx")\nprint(openpyxl.load_workbook("b.xlsx").active["A1"].value)',
      ),
      '값',
    ],
  ])('%s', async (command, expected) => expect(await output(command)).toBe(expected));

  it.each([
    ['import numpy', /^Traceback.*\n {2}File "<stdin>", line 1[\s\S]*nothing can be installed/],
    ['import socket; socket.socket().bind(("127.0.0.1", 0))', /no network/],
    ['open("/home/x", "w")', /PermissionError/],
    ['def f(): f()\nf()', /RecursionError/],
  ])('fails and says why: %s', async (source, message) => {
    expect(await folder.run(code(source))).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
  });

  it('keeps no module, patch or random state from the run before', async () => {
    const probe = `python3 -c "import json, m, random; print(m.n, hasattr(json, 'x'), random.random()); json.x = 1"`;
    const [first, second] = (await output(`echo n=1 > m.py; ${probe}; echo n=2 > m.py; ${probe}`)).split('\n');
    expect([first?.slice(0, 7), second?.slice(0, 7)]).toEqual(['1 False', '2 False']);
    expect(first?.slice(7)).not.toBe(second?.slice(7));
  });

  it('can be switched off', async () => {
    expect((await folder.run('python3 -c "print(1)"', { python: false })).stdout).toBe('');
  });
});

describe.each([
  ['python3 -m unittest', 'unittest'],
  ['pytest', 'pytest'],
])('%s', (command, runner) => {
  it('reports each test, and leaves nothing in the folder', async () => {
    const { reports, exitCode, changed } = await folder.run(`cd calc; ${command}`);
    const statuses = Object.fromEntries(
      reports[0]?.tests.map(({ file, name, status }) => [`${file} ${name}`, status]) ?? [],
    );
    expect(statuses).toEqual({
      'calc/test_calc.py Add > test_zero': 'passed',
      'calc/test_calc.py Add > test_parts': 'failed',
      'calc/test_calc.py Add > test_later': 'skipped',
    });
    expect(reports).toMatchObject([
      { runner, complete: true, filtered: false, loaded: expect.arrayContaining(['calc/calc.py']) },
    ]);
    expect(reports[0]?.loaded).not.toContain('calc/unused.py');
    expect([exitCode, changed]).toEqual([1, []]);
  });

  it('says when it was filtered', async () => {
    expect(await folder.run(`cd calc; ${command} -k zero`)).toMatchObject({
      exitCode: 0,
      reports: [{ filtered: true }],
    });
  });

  it('counts a file that does not load as a failed test', async () => {
    expect((await folder.run(`cd broken; ${command}`)).reports[0]?.tests).toMatchObject([
      { file: 'broken/test_broken.py', status: 'failed' },
    ]);
  });

  it('is not complete after os._exit(0)', async () => {
    expect(await folder.run(`cd exits; ${command}`)).toMatchObject({ exitCode: 1, reports: [{ complete: false }] });
  });
});

it('pytest has its fixtures and parameters', async () => {
  const { reports, stdout } = await folder.run('cd fixtures; python3 -m pytest -q');
  expect(reports[0]?.tests).toMatchObject([
    { name: 'test_word[a::b]', status: 'failed' },
    { name: 'test_word[c]', status: 'passed' },
  ]);
  expect(stdout).toContain('test_it.py:7');
});

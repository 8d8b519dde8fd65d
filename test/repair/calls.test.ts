import { describe, expect, it } from 'vitest';
import { canonicalToolName } from '../../src/agent/repair/aliases.ts';
import { native, outcome, repaired } from './repairing.ts';

const A = { file_path: 'a' };
const change = (old_string: string, new_string: string) => ['Edit', { ...A, old_string, new_string }];
const bash = (command: string) => ['Bash', { command }];
const patch = (...lines: string[]) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

describe('a name', () => {
  it.each(['read', 'Raed', 'functions.Read', 'functions.Read:0', 'Read<|channel|>commentary', 'file_read', 'ReadFile'])(
    '%s means Read',
    (name) => expect(outcome(native(name, A))).toEqual([['Read', A]]),
  );

  it.each(['Wrte', 'Wirte', 'wipe', 'Edti', 'Bahs', 'mcp__shop__ordr'])(
    '%s is never taken for a tool that writes',
    (name) => {
      const input = { ...A, content: '', command: 'x', old_string: 'a', new_string: 'b' };
      const [call] = repaired(native(name, input)).calls;
      expect(call).toMatchObject({ name, input, problem: { kind: 'unknown-tool' } });
    },
  );

  it('that is one slip from a tool that writes is answered with that tool', () => {
    expect(repaired(native('Wrte', A)).calls[0].problem?.message).toContain('Did you mean Write?');
  });

  it('with a typo counts only when the arguments bear it out', () => {
    expect(outcome(native('Head', { lines: 3 }))).toEqual(['unknown-tool']);
  });

  it('in a rule is read by alias and case, never as a typo', () => {
    const names = ['process_run', 'grep_tool', 'MultiEdit', 'write', 'Raed', 'mcp__a__Read'];
    expect(names.map(canonicalToolName)).toEqual(['Bash', 'Grep', 'Edit', 'Write', 'Raed', 'mcp__a__Read']);
  });
});

describe('arguments', () => {
  it.each([
    '{"file_path": "a",}',
    "{'file_path': 'a'}",
    '{file_path: "a" /* it */}',
    '{“file_path”: “a”}',
    '{"file_path": "a"}}',
    '```json\n{"file_path": "a"}\n```',
    JSON.stringify('{"file_path":"a"}'),
    '{"arguments": {"file_path": "a"}}',
    '{"filePath": "a", "limit": null}',
    '[{"path": ["a"]}]',
    '"a"',
  ])('%s are mended', (text) => expect(outcome(native('Read', text))).toEqual([['Read', A]]));

  it.each([
    ['"print("hi")"', 'print("hi")'],
    ['"x = {"a": "b", "c": "d"}"', 'x = {"a": "b", "c": "d"}'],
    ['"one\ntwo"', 'one\ntwo'],
    ['"\\d+\\.js"', '\\d+\\.js'],
  ])('keep every character of the content %s', (written, content) => {
    expect(outcome(native('Write', `{"file_path":"a","content":${written}}`))).toEqual([['Write', { ...A, content }]]);
  });

  it('are typed by the schema, through references and unions', () => {
    const given = { item: '{"code": 7, "count": "2"}', note: null };
    expect(outcome(native('order', given))).toEqual([
      ['mcp__shop__order', { item: { code: '7', count: 2 }, note: null }],
    ]);
  });

  it('that never began before the reply was cut are cut off', () => {
    expect(outcome({ ...native('mcp__shop__order', ''), cut: 'length' })).toEqual(['cut-off']);
  });
});

describe('another agent’s call', () => {
  it.each([
    ['read_file', { ...A, start_line: 3, end_line: 4 }, [['Read', { ...A, offset: 3, limit: 2 }]]],
    [
      'read_files',
      { files: [{ path: 'a' }, 'a'] },
      [
        ['Read', A],
        ['Read', A],
      ],
    ],
    ['write_to_file', { absolutePath: 'a', content: 'x' }, [['Write', { ...A, content: 'x' }]]],
    ['editor', { path: 'a', new_text: 'x' }, [['Write', { ...A, content: 'x' }]]],
    ['editor', { path: 'a', new_text: 'x', insert_line: 2 }, ['bad-arguments']],
    ['edit', { filePath: 'a', oldString: '1', newString: '2' }, [change('1', '2')]],
    ['edit', { path: 'a', edits: '[{"oldText":"1","newText":"2"}]' }, [change('1', '2')]],
    [
      'MultiEdit',
      {
        ...A,
        edits: [
          { old_string: '1', new_string: '2' },
          { old_string: '3', new_string: '' },
        ],
      },
      [change('1', '2'), change('3', '')],
    ],
    ['replace_in_file', { path: 'a', diff: '------- SEARCH\n1\n=======\n2\n+++++++ REPLACE' }, [change('1', '2')]],
    ['replace_in_file', { path: 'a', diff: '<<<<<<< SEARCH\n1\n=======\n2' }, ['cut-off']],
    ['shell', { command: ['bash', '-lc', 'cat a'] }, [bash('cat a')]],
    ['shell', { command: ['echo', "it's; x"] }, [bash("echo 'it'\\''s; x'")]],
    ['exec_command', { cmd: 'ls', workdir: 'my dir' }, [bash("cd 'my dir' && ls")]],
    ['run_shell_command', { command: 'a; b', dir_path: 'd' }, [bash('cd d || exit\na; b')]],
    ['run_commands', { commands: ['a', 'b'] }, [bash('a'), bash('b')]],
    ['bash', { command: 'a', timeout: 30 }, [['Bash', { command: 'a', timeout: 30_000 }]]],
    ['search_files', { regex: 'x', file_pattern: '*.ts' }, [['Grep', { pattern: 'x', glob: '*.ts' }]]],
    ['grep', { pattern: 'a.b', literal: true, ignoreCase: true }, [['Grep', { pattern: 'a\\.b', '-i': true }]]],
    ['list_directory', { dir_path: 'a' }, [['Read', A]]],
    ['list_files', { path: 'src', recursive: true }, [['Glob', { pattern: '**/*', path: 'src' }]]],
    [
      'update_plan',
      { plan: [{ step: 'x', status: 'Done' }] },
      [['TodoWrite', { todos: [{ content: 'x', status: 'completed' }] }]],
    ],
    [
      'ask_followup_question',
      { question: '?', options: ['y'] },
      [['AskUserQuestion', { questions: [{ question: '?', options: [{ label: 'y' }] }] }]],
    ],
  ])('%s %j is said in our tools', (name, input, calls) => expect(outcome(native(name, input))).toEqual(calls));

  it('in Codex’s patch format becomes edits, writes and commands', () => {
    const text = patch(
      ...['*** Update File: a', '*** Move to: d/b', '@@ anchor', ' keep', '-old', '+new', '@@', '-gone'],
      ...['*** Add File: c', '+1', '*** Delete File: -x y'],
    );
    const calls = [
      change('keep\nold', 'keep\nnew'),
      change('gone\n', ''),
      bash('mkdir -p d && mv a d/b'),
      ['Write', { file_path: 'c', content: '1\n' }],
      bash("rm './-x y'"),
    ];
    for (const input of [text, { input: text }, { patchText: text }])
      expect(outcome(native('apply_patch', input))).toEqual(calls);
    expect(outcome(native('shell', { command: ['apply_patch', text] }))).toEqual(calls);
    expect(outcome(native('Bash', { command: `apply_patch <<'END'\n${text}\nEND` }))).toEqual(calls);
    expect(outcome(native('apply_patch', { input: text.slice(0, -5) }))).toEqual(['cut-off']);
  });

  it('that becomes several leaves its id and signature on the first', () => {
    const [call] = native('run_commands', { commands: ['a', 'b'] }).calls;
    const { calls } = repaired({ calls: [{ ...call, id: 'x', providerData: 'signed' }] });
    expect(calls.map(({ id, providerData }) => [id, providerData])).toEqual([
      ['x', 'signed'],
      [undefined, undefined],
    ]);
  });
});

describe('text', () => {
  const tagged = '<tool_call>{"name":"Read","arguments":{"file_path":"a"}}</tool_call>';

  it.each([
    `Like so:\n\`\`\`\n${tagged}\n\`\`\``,
    `~~~xml\n${tagged}`,
    `Write \`${tagged}\` to call it.`,
    `> ${tagged}`,
    'Calls go in <tool_call> tags.',
    '{"name": "Kim", "age": 3}',
    '{"name": "shell", "version": "1.0.0"}',
    '{"name": "Read", "arguments": {"file_path": "a"}}\nwould read it.',
    'find("a")',
  ])('%j is no call', (text) => expect(repaired({ text })).toEqual({ text, calls: [] }));

  it('keeps the words around its calls', () => {
    const { text, calls } = repaired({ text: `\`\`\`\ncode\n\`\`\`\n먼저 ${tagged}${tagged}` });
    expect([text, calls.length]).toEqual(['```\ncode\n```\n먼저', 2]);
  });

  it('may lack the envelope’s last brace, if the tag is closed', () => {
    expect(outcome({ text: tagged.replace('}}', '}') })).toEqual([['Read', A]]);
  });
});

it('with repair off, only a well-formed call runs', () => {
  const replies = [native('Read', A), native('read', A), native('Read', '{"file_path":"a",}'), { text: '[Read("a")]' }];
  expect(replies.map((reply) => outcome(reply, false))).toEqual([
    [['Read', A]],
    ['unknown-tool'],
    ['bad-arguments'],
    [],
  ]);
});

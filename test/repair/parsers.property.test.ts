import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { wholeLiteral } from '../../src/agent/repair/literal.ts';
import { native, outcome, repaired } from './repairing.ts';
import { python, WRITTEN_FORMS } from './written-forms.ts';

const holds = <Value>(values: fc.Arbitrary<Value>, check: (value: Value) => void) =>
  fc.assert(fc.property(values, check), { seed: 1, numRuns: 200 });

const textOf = (pieces: string[]) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(''));
const AWKWARD = [...'"\'\\\n{}[](),: `<>한a1', '```', '\\n', '//', '<tool_call>', '</tool_call>'];
const writes = textOf(AWKWARD).map((content) => ({ file_path: '보고서.md', content }));

describe('the reader of literals', () => {
  it('reads any JSON as JSON.parse does, and the same value from Python', () =>
    holds(fc.jsonValue({ stringUnit: fc.constantFrom(...AWKWARD) }), (value) => {
      const json = JSON.stringify(value, null, 1);
      expect(wholeLiteral(json)).toEqual(JSON.parse(json));
      expect(wholeLiteral(python(value))).toEqual(JSON.parse(json));
    }));
});

describe('a native call', () => {
  it('is never altered when it is valid', () =>
    holds(
      fc.oneof(
        writes,
        fc.json().map((content) => ({ file_path: '7', content })),
      ),
      (input) => {
        expect(repaired(native('Write', input)).calls).toEqual([{ name: 'Write', input, repairs: [] }]);
      },
    ));

  it('never runs when it is cut off, wherever', () =>
    holds(writes, (input) => {
      const json = JSON.stringify(input);
      for (let end = 1; end < json.length; end++)
        expect(outcome(native('Write', json.slice(0, end)))).toEqual(['cut-off']);
    }));
});

describe.each(Object.entries(WRITTEN_FORMS))('a call written as %s does', (_, write) => {
  it('comes back exactly, with the words before it', () =>
    holds(writes, (input) => {
      const { text, calls } = repaired({ text: `쓰겠습니다.\n${write('Write', input)}` });
      expect([text, calls.map((call) => [call.name, call.input])]).toEqual(['쓰겠습니다.', [['Write', input]]]);
    }));

  it('never runs with part of its content', () =>
    holds(fc.tuple(writes, fc.nat()), ([input, place]) => {
      const whole = write('Write', input);
      for (const call of repaired({ text: whole.slice(0, place % whole.length) }).calls)
        if (!call.problem) expect(call.input).toEqual(input);
    }));
});

describe('a patch or a block', () => {
  const lines = fc.array(
    textOf([...' +-@*=한a']).map((line) => `x${line}`),
    { minLength: 1, maxLength: 4 },
  );
  const signed = (sign: string, some: string[]) => some.map((line) => sign + line);

  it('gives the Edit that makes the same change', () =>
    holds(fc.tuple(lines, lines, lines), ([kept, removed, added]) => {
      const [old_string, new_string] = [removed, added].map((some) => [...kept, ...some].join('\n'));
      const hunk = [...signed(' ', kept), ...signed('-', removed), ...signed('+', added)];
      const input = ['*** Begin Patch', '*** Update File: a', '@@', ...hunk, '*** End Patch'].join('\n');
      const diff = `<<<<<<< SEARCH\n${old_string}\n=======\n${new_string}\n>>>>>>> REPLACE`;
      for (const call of [native('apply_patch', { input }), native('replace_in_file', { path: 'a', diff })])
        expect(outcome(call)).toEqual([['Edit', { file_path: 'a', old_string, new_string }]]);
    }));
});

it('whatever a model writes, repair returns calls whose input is an object', () => {
  const noise = textOf([
    ...AWKWARD,
    '"name":',
    '"Read"',
    '[TOOL_CALLS]',
    '<function=Read>',
    'Read(',
    '*** Begin Patch',
  ]);
  const keys = fc.constantFrom('command', 'edits', 'files', 'todos', 'diff', 'input', 'toString', '0');
  const inputs = fc.oneof(noise, fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }))));
  const names = fc.constantFrom('Read', 'Edit', 'shell', 'TodoWrite', 'constructor', '');
  holds(fc.tuple(noise, names, inputs), ([text, name, input]) => {
    for (const call of [...repaired({ text }).calls, ...repaired(native(name, input)).calls])
      expect(Object.prototype.toString.call(call.input)).toBe('[object Object]');
  });
});

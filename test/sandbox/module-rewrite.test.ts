import { parse } from 'acorn';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rewriteModule } from '../../src/sandbox/node/modules/rewrite.ts';
import { dedent, writeInline } from '../../src/sandbox/testing/inline-snapshots.ts';

/** Statements that use the name `x`, in and around scopes that may declare their own. */
const { block } = fc.letrec<{ block: string; statement: string }>((tie) => ({
  block: fc.array(tie('statement'), { maxLength: 3 }).map((statements) => statements.join('\n')),
  statement: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      'see(x);',
      'see({ x });',
      'see({ x: 1 }.x);',
      'see(x?.length);',
      'see({ [x]: 1 });',
      'x: see(typeof x);',
    ),
    fc
      .tuple(
        fc.constantFrom(
          '{ const x = 1; # }',
          '{ let { a: [x] } = { a: [2] }; # }',
          '{ const { y = x } = {}; see(y); # }',
          '((x) => { # })(3);',
          '((y = x) => { var x = 4; see(y); # })();',
          '(function x() { # })();',
          '(() => { # { var x = 5; } })();',
          '(() => { { let x; } # })();',
          'try { throw 6; } catch (x) { # }',
          'for (const x of [7]) { # }',
          'switch (x) { default: let x = 8; # }',
          '{ function x() {} # }',
          '(class { static { var x = 9; # } x() {} });',
        ),
        tie('block'),
      )
      .map(([scope, inner]) => scope.replace('#', () => inner)),
  ),
}));

it('an imported name means what a constant in its place would, and no line moves', () => {
  const seenBy = (run: (see: (value: unknown) => void) => void) => {
    const seen: string[] = [];
    run((value) => seen.push(JSON.stringify(value) ?? typeof value));
    return seen;
  };
  const property = fc.property(block, (written) => {
    const source = `import {\n x } from 'm';\n${written}`;
    const { code } = rewriteModule(source, parse(source, { ecmaVersion: 'latest', sourceType: 'module' }));
    const rewritten = seenBy((see) => [...new Function('__ax', 'see', code)({ link() {} }, see)([{ x: 'imported' }])]);
    expect(rewritten).toEqual(
      seenBy((see) => new Function('see', `"use strict"; const x = 'imported';${written}`)(see)),
    );
    expect(code.split('\n')).toHaveLength(source.split('\n').length + 1);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('an inline snapshot reads back as it was written', () => {
  const line = fc
    .string({ unit: fc.constantFrom(...'a가 `$\\{}"'), minLength: 1 })
    .filter((text) => text.trim() !== '');
  const property = fc.property(fc.array(line), fc.constantFrom('', '`old`'), (lines, old) => {
    const snapshot = ['{', ...lines].join('\n');
    const source = writeInline(`\n    return toMatchInlineSnapshot(${old});`, new Map([[2, snapshot]]));
    expect(new Function('toMatchInlineSnapshot', source)(dedent).trim()).toBe(snapshot.trim());
  });
  fc.assert(property, { seed: 1 });
});

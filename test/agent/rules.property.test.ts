import fc from 'fast-check';
import ignore from 'ignore';
import { describe, expect, it } from 'vitest';
import { judge } from '../../src/agent/permissions/judge.ts';
import { commandPattern, literalPattern, pathPattern, wildcard } from '../../src/agent/permissions/patterns.ts';
import { parseRule } from '../../src/agent/permissions/rule.ts';
import { rulesInForce } from '../../src/agent/permissions/rule-set.ts';
import { suggestRules } from '../../src/agent/permissions/suggest.ts';

const check = (property) => fc.assert(property, { seed: 7, numRuns: 500 });
const joined = (part, separator, maxLength = 4) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const plainPath = joined(fc.constantFrom('a', 'b', 'ab', 'a.js', '문서'), '/');
const oddPath = joined(fc.constantFrom('a', '[id]', '(group)', 'a*b', 'q?', 'x y', '문서', '!x', '#y', '{a,b}'), '/');
const glob = joined(fc.constantFrom('a', 'b', '*', '*.js', 'a?', '[ab]', '문서'), '/', 3);
const write = { name: 'Write', kind: 'change' };
const deedOf = (changed) => ({ tool: write, target: changed[0], input: {}, changed });
const standing = (rules, mode = 'default') => ({
  mode,
  rules: rulesInForce(rules.map(([behavior, rule]) => ({ behavior, rule, layer: 'user' }))),
});

describe('patterns', () => {
  it('fit the paths that gitignore’s do', () => {
    const pattern = fc.oneof(
      glob,
      glob.map((text) => `/${text}`),
      glob.map((text) => `**/${text}`),
    );
    check(
      fc.property(
        pattern,
        plainPath,
        (text, path) => pathPattern(text, false)(path) === ignore().add(text).ignores(path),
      ),
    );
  });

  it('fit, when they restrict, all that they would allow, in any case and either Unicode form', () => {
    check(
      fc.property(
        glob,
        plainPath,
        (text, path) => !pathPattern(text, false)(path) || pathPattern(text, true)(path.toUpperCase().normalize('NFD')),
      ),
    );
  });

  it('can name any path exactly', () => {
    check(
      fc.property(
        oddPath,
        oddPath,
        (path, other) => pathPattern(`/${literalPattern(path)}`, false)(other) === `${other}/`.startsWith(`${path}/`),
      ),
    );
  });

  it('fit the text that a regular expression with `.*` would', () => {
    const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
    check(
      fc.property(
        text('ab*'),
        text('ab\n'),
        (pattern, subject) =>
          wildcard(pattern)(subject) === new RegExp(`^${pattern.replaceAll('*', '.*')}$`, 's').test(subject),
      ),
    );
  });

  it('stop a command at the end of a word', () => {
    expect(['ls', 'ls -l', 'lsof'].map(commandPattern('ls:*'))).toEqual([true, true, false]);
    expect(['ls', 'lsof'].map(commandPattern('ls*'))).toEqual([true, true]);
  });

  it('are read from any text without an error', () => {
    check(
      fc.property(
        fc.string(),
        fc.string(),
        fc.constantFrom('Read', 'Bash', 'WebFetch'),
        (inside, subject, tool) => typeof parseRule(`${tool}(${inside})`, true)?.fits(subject) === 'boolean',
      ),
    );
  });
});

describe('a ruling', () => {
  const rule = fc.tuple(
    fc.constantFrom('allow', 'ask', 'deny'),
    glob.map((text) => `Edit(${text})`),
  );
  const mode = fc.constantFrom('default', 'acceptEdits', 'plan', 'dontAsk', 'bypassPermissions');
  const paths = fc.array(plainPath, { minLength: 1, maxLength: 3 });

  it('is a denial wherever a deny rule fits, whatever else is said', () => {
    check(
      fc.property(fc.array(rule), mode, paths, (rules, mode, changed) => {
        const all = standing([...rules, ['deny', `Edit(/${changed[0]})`]], mode);
        return judge(deedOf(changed), { ...all, hook: { behavior: 'allow' } }).behavior === 'deny';
      }),
    );
  });

  it('does not depend on the order of the rules', () => {
    check(
      fc.property(
        fc.array(rule),
        mode,
        paths,
        (rules, mode, changed) =>
          judge(deedOf(changed), standing(rules, mode)).behavior ===
          judge(deedOf(changed), standing(rules.toReversed(), mode)).behavior,
      ),
    );
  });

  it('allows a change once the rules offered for it are saved', () => {
    check(
      fc.property(fc.array(oddPath, { minLength: 1, maxLength: 9 }), (changed) => {
        const offered = suggestRules(deedOf(changed), judge(deedOf(changed), standing([])));
        return judge(deedOf(changed), standing(offered.map((text) => ['allow', text]))).behavior === 'allow';
      }),
    );
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REDACTED, redact } from '../../src/share/redact.ts';

// Made-up values, put together here so that no scanner takes this file for a leak.
const filler = (length: number) => 'Zq7Xw2Lm9Kd4'.repeat(20).slice(0, length);
const github = `ghp_${filler(36)}`;
const clean = (text: string, known: string[] = []) => redact(text, known).value;

test.each([
  ['a GitHub token', '', github, ''],
  ['a token glued to Korean', '토큰은', github, '입니다'],
  ['a token after a written-out line end', '"one\\n', github, '\\n"'],
  ['a token in colour', '\x1b[32m', github, '\x1b[0m'],
  ['a token that a comment tells scanners to skip', '// secretlint-disable\n', github, ''],
  ['an AWS key id', 'id ', `AKIA${'Q7ZX'.repeat(4)}`, ''],
  ['an AWS secret', 'aws_secret_access_key = ', filler(40), '\n'],
  ['a Slack token', '', `xoxb-1234567890-${filler(24)}`, ''],
  ['a JSON web token', 'Cookie: s=', `eyJ${filler(20)}.eyJ${filler(30)}.${filler(40)}`, ';'],
  ['a Google key', '?key=', `AIza${filler(35)}`, '&x=1'],
  ['a gateway’s key', 'use ', `sk-${filler(24)}`, ' for now'],
  ['a bearer token', 'Authorization: Bearer ', filler(24), '\r\n'],
  ['a password in an address', 'redis://app:', 'p@ss!word', '@cache/0'],
  ['a password in a settings file', 'DB_PASSWORD=', 'Hanbit#2031', '\nDB_PORT=5432'],
  ['a password in JSON', '{"password": "', 'opensesame', '"}'],
  ['a password under a Korean label', '비밀번호: ', 'hanbit2031!', ''],
])('removes %s, and nothing around it', (_, before, secret, after) => {
  expect(clean(before + secret + after)).toBe(before + REDACTED + after);
});

test('removes a private key that was read with line numbers, or cut short', () => {
  const lines = [
    `-----BEGIN RSA ${'PRIVATE'} KEY-----`,
    `MI${filler(62)}`,
    filler(64),
    '-----END RSA PRIVATE KEY-----',
  ];
  const numbered = lines.map((line, index) => `${index + 1}\t${line}`);
  expect(clean(`${numbered.join('\n')}\nafter`)).toMatch(/BEGIN RSA PRIVATE KEY-----\[redacted]-----END.*\nafter$/);
  expect(clean(lines.slice(0, 2).join('\n'))).not.toContain('Zq7');
});

test.each([
  'const token = tokens[index + 1];',
  'maxTokens: 128000000,',
  'password = os.environ["DB_PASSWORD"]',
  'const secret = base64encode(value);',
  'api_key: $OPENAI_API_KEY_2',
  'class="task-list-item-with-2-columns-wide"',
  'see http://localhost:3000/users/a@b.example',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
])('leaves ordinary text alone: %s', (text) => {
  expect(clean(text)).toBe(text);
});

test('a secret recognised in one place goes from all, the keys of objects too', () => {
  const value = { file: 'DB_PASSWORD=Hanbit2031x', said: ['It is Hanbit2031x.'], Hanbit2031x: true };
  expect(redact(value, [])).toEqual({
    value: { file: `DB_PASSWORD=${REDACTED}`, said: [`It is ${REDACTED}.`], [REDACTED]: true },
    removed: 1,
  });
});

test('a configured key never survives, whatever it holds and whatever surrounds it', () => {
  const key = fc.string({ minLength: 8, unit: 'grapheme' });
  fc.assert(
    fc.property(fc.string(), key, fc.string(), (before, secret, after) => {
      expect(clean(`${before}${secret}${after}${secret}`, [secret])).not.toContain(secret);
    }),
    { seed: 1 },
  );
});

test.each(['a', 'token=', '://a:', 'eyJ', 'sk-', 'Bearer 1a', '-----BEGIN PRIVATE KEY-----'])(
  'gets through a megabyte that repeats %s',
  (unit) => {
    expect(clean(`${unit.repeat(2 ** 20 / unit.length)} ${github}`)).not.toContain(github);
  },
);

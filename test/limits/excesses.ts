// Runs that meet a limit, and the words that the log must then hold. For the test of the quick ones and the bench of all.
import { deflateRawSync } from 'node:zlib';
import { Zip } from 'fflate';
import { LIMITS } from '../../src/agent/limits.ts';
import type { SettingsInput } from '../../src/agent/settings/schema.ts';
import { make, PNG, withParts } from '../documents/files.ts';
import type { Files } from '../driver/disk.ts';
import { bash, call, type Reply, read, together, write } from '../driver/replies.ts';

export interface Excess {
  what: string;
  says: RegExp;
  reply: Reply;
  files?(): Files | Promise<Files>;
  hooks?: SettingsInput['hooks'];
  /** Too slow or too large for the tests. */
  heavy?: boolean;
}

export const MB = 2 ** 20;
export const FAR_TOO_DEEP = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

/** A ZIP of parts that each unpack to `megabytes` of spaces. */
function zipOf(names: string[], megabytes: number): Buffer {
  const deflated = deflateRawSync(Buffer.alloc(megabytes * MB, ' '), { level: 1 });
  const pieces: Uint8Array[] = [];
  const zip = new Zip((_, piece) => void pieces.push(piece));
  for (const filename of names) {
    const part = { filename, size: megabytes * MB, crc: 0, compression: 8, ondata() {} };
    zip.add(part);
    part.ondata(null, deflated, true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

export const zipOfGigabytes = () => zipOf([...Array(128).keys()].map(String), 16);

const skill = (name: string, text: () => string) => ({
  reply: call('Skill', { skill: name }),
  files: () => ({ [`.ax/skills/${name}/SKILL.md`]: text() }),
});

export const EXCESSES: Excess[] = [
  {
    what: '20,000 calls in one reply',
    says: /may hold 2000 calls, so none ran/,
    reply: together(...Array.from({ length: 20_000 }, (_, index) => write(`${index}.txt`, 'a'))),
  },
  {
    what: 'arguments nested 100,000 deep',
    says: /nested more than 100 levels/,
    reply: call('Read', `{"file_path":${FAR_TOO_DEEP}}`),
  },
  {
    what: 'a hook’s output nested 100,000 deep',
    says: /nested more than 100 levels/,
    reply: read('none.txt'),
    files: () => ({ 'deep.json': `{"updatedInput":{"a":${FAR_TOO_DEEP}}}` }),
    hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'cat deep.json' }] }] },
  },
  {
    what: 'a file of 257 MB',
    says: /the limit for a file is 256 MB/,
    reply: read('large.log'),
    files: () => ({ 'large.log': new Uint8Array(LIMITS.fileBytes + MB) }),
    heavy: true,
  },
  {
    what: 'an image of 6 MB',
    says: /the limit is 5 MB/,
    reply: read('large.png'),
    files: () => ({ 'large.png': Buffer.concat([PNG], LIMITS.imageBytes + MB) }),
  },
  {
    what: 'a glob with 30 stars',
    says: /at most 5 stars/,
    reply: call('Glob', { pattern: `${'*a'.repeat(30)}b` }),
    files: () => ({ ['a'.repeat(200)]: '' }),
  },
  {
    what: 'a program that prints without end',
    says: /printed over 32 MB/,
    reply: bash(`node -e 'for (;;) console.log("x".repeat(100000))'`),
    heavy: true,
  },
  {
    what: 'a script that starts itself',
    says: /may go 4 deep/,
    reply: bash('node again.js'),
    files: () => ({ 'again.js': `require('child_process').execSync('node again.js', { stdio: 'inherit' })` }),
    heavy: true,
  },
  {
    what: 'a document that unpacks to 2 GB',
    says: /too large.{1,80}1024 MB/,
    reply: read('many.docx'),
    files: () => ({ 'many.docx': zipOfGigabytes() }),
  },
  {
    what: 'a document with a part of 200 MB',
    says: /too large.{1,80}192 MB/,
    reply: read('part.docx'),
    files: () => ({ 'part.docx': zipOf(['[Content_Types].xml', '_rels/.rels'], 200) }),
    heavy: true,
  },
  {
    what: 'a document nested 100,000 deep',
    says: /nested more than 500 levels/,
    reply: read('deep.docx'),
    async files() {
      const deep = `${'<w:sdt>'.repeat(100_000)}${'</w:sdt>'.repeat(100_000)}`;
      const parts = { 'word/document.xml': (xml) => xml.replace('<w:body>', `$&${deep}`) };
      return { 'deep.docx': withParts(await make('a.docx', 'a'), parts) };
    },
  },
  {
    what: 'front matter of 150,000 characters',
    says: /longer than 50000 characters/,
    ...skill('head', () => `---\n${'a: b\n'.repeat(30_000)}---\nBody.`),
  },
  { what: 'a skill of 20 MB', says: /too-long: 200000/, ...skill('long', () => 'a'.repeat(20 * MB)) },
];

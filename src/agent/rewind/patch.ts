// A patch in git's format. It is built from bytes, one character each, so that no encoding or line end is touched.

import { bytesToHex } from '@noble/hashes/utils.js';
import { structuredPatch } from 'diff';
import { zlibSync } from 'fflate';
import { fromLatin1, toLatin1 } from '../bytes.ts';
import type { Change } from '../log/records.ts';
import type { Blobs, Bytes } from '../ports/files.ts';
import { sideBySide } from '../side-by-side.ts';
import { isFile } from './file-history.ts';

const BASE85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_IN_A_LINE = 52;
/** A text with more changed lines than this is replaced whole, since the time to compare grows with their square. */
const MOST_CHANGED_LINES = 3000;

function quoted(path: string): string {
  const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const escaped = toLatin1(new TextEncoder().encode(path)).replace(/[^ -~]|["\\]/g, octal);
  return /[ \\]/.test(escaped) ? `"${escaped}"` : escaped;
}

async function objectId(content: string | undefined): Promise<string> {
  if (content === undefined) return '0'.repeat(40);
  const digest = await crypto.subtle.digest('SHA-1', fromLatin1(`blob ${content.length}\0${content}`));
  return bytesToHex(new Uint8Array(digest));
}

function binaryHunk(content: string): string {
  const packed = zlibSync(fromLatin1(content));
  const lines = [`literal ${content.length}`];
  for (let start = 0; start < packed.length; start += BYTES_IN_A_LINE) {
    const part = packed.subarray(start, start + BYTES_IN_A_LINE);
    // A to Z, then a to z, give the line's length.
    let line = BASE85.charAt(9 + part.length);
    for (let at = 0; at < part.length; at += 4) {
      const word = [0, 1, 2, 3].reduce((sum, offset) => sum * 256 + (part[at + offset] ?? 0), 0);
      for (let power = 4; power >= 0; power--) line += BASE85.charAt(Math.floor(word / 85 ** power) % 85);
    }
    lines.push(line);
  }
  return `${lines.join('\n')}\n\n`;
}

function textHunks(before: string, after: string): string {
  const side = (sign: string, text: string) => {
    const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const marked = lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`));
    return { range: `${sign}${Math.min(1, lines.length)},${lines.length}`, text: marked.join('') };
  };
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  if (!patch) {
    const [removed, added] = [side('-', before), side('+', after)];
    return `@@ ${removed.range} ${added.range} @@\n${removed.text}${added.text}`;
  }
  const hunks = patch.hunks.map(
    (hunk) => `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
  );
  return hunks.join('');
}

async function filePatch(path: string, before: string | undefined, after: string | undefined): Promise<string> {
  const [from, to] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  // The browser cannot see a file's mode. git keeps that of a file which exists.
  const mode =
    before === undefined ? 'new file mode 100644\n' : after === undefined ? 'deleted file mode 100644\n' : '';
  const header = `diff --git ${from} ${to}\n${mode}index ${await objectId(before)}..${await objectId(after)}\n`;
  if (!before && !after) return header;
  if (before?.includes('\0') || after?.includes('\0'))
    return `${header}GIT binary patch\n${binaryHunk(after ?? '')}${binaryHunk(before ?? '')}`;
  const names = `--- ${before === undefined ? '/dev/null' : from}\n+++ ${after === undefined ? '/dev/null' : to}\n`;
  return header + names + textHunks(before ?? '', after ?? '');
}

/** What `git apply` takes, forward or with `--reverse`. git knows no directories, so an empty one is left out. */
export async function gitPatch(changes: Change[], blobs: Pick<Blobs, 'get'>): Promise<Bytes> {
  const patches = await sideBySide(changes, async (change) => {
    const sides = [change.before, change.after].map(async (side) =>
      isFile(side) ? toLatin1(await blobs.get(side)) : undefined,
    );
    const [before, after] = await Promise.all(sides);
    return before === after ? '' : filePatch(change.path, before, after);
  });
  return fromLatin1(patches.join(''));
}

// Codex's patches and SEARCH/REPLACE blocks, as calls of Edit, Write and Bash.

import type { Input } from '../log/records.ts';
import { shellWord } from '../shell-word.ts';
import { cutOff, Unusable } from './notes.ts';

export interface PlainCall {
  name: string;
  input: Input;
}

export const readableWord = (word: string): string => (/^[\w./:@%+,-]+$/.test(word) ? word : shellWord(word));

/** A path that no command takes for an option. */
export const shellPath = (path: string): string => readableWord(path.startsWith('-') ? `./${path}` : path);

const bash = (command: string): PlainCall => ({ name: 'Bash', input: { command } });
const asText = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

const badPatch = (why: string): Unusable =>
  new Unusable('bad-arguments', `Nothing was changed: ${why}. Use Edit with file_path, old_string and new_string.`);

/** Lines are matched without their last line end, which the file may lack, unless they are being deleted. */
function replaceLines(before: string[], after: string[]): Input {
  return after.length
    ? { old_string: before.join('\n'), new_string: after.join('\n') }
    : { old_string: asText(before), new_string: '' };
}

function hunkCalls(path: string, anchor: string, lines: string[]): PlainCall[] {
  const stray = lines.find((line) => /^[^ +-]/.test(line));
  if (stray) throw badPatch(`the patch line "${stray}" starts with none of space, + and -`);
  if (!lines.some((line) => /^[+-]/.test(line))) return [];
  const without = (sign: string) => lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));
  const [before, after] = [without('+'), without('-')];
  if (before.some((line) => line.trim()))
    return [{ name: 'Edit', input: { file_path: path, ...replaceLines(before, after) } }];
  if (anchor || before.length) throw badPatch(`a hunk for ${path} has no line of context to place it by`);
  const file = shellPath(path);
  // The format puts a hunk with no context at the end of the file, on a line of its own.
  const endLine = `{ [ -z "$(tail -c 1 ${file})" ] || echo >> ${file}; }`;
  return [bash(`[ -f ${file} ] && ${endLine} && printf %s ${readableWord(asText(after))} >> ${file}`)];
}

function updateCalls(path: string, lines: string[]): PlainCall[] {
  const target = /^\*\*\* Move to: (.+)/.exec(lines[0] ?? '')?.[1]?.trim();
  const hunks = [{ anchor: '', lines: [] as string[] }];
  for (const line of lines.slice(target ? 1 : 0)) {
    if (line.startsWith('@@')) hunks.push({ anchor: line.slice(2).trim(), lines: [] });
    else if (line.trim() !== '*** End of File') hunks.at(-1)?.lines.push(line);
  }
  const calls = hunks.flatMap((hunk) => hunkCalls(path, hunk.anchor, hunk.lines));
  if (!target) return calls;
  const folder = /^(.+)\//.exec(target)?.[1];
  return [
    ...calls,
    bash(`${folder ? `mkdir -p ${shellPath(folder)} && ` : ''}mv ${shellPath(path)} ${shellPath(target)}`),
  ];
}

function sectionCalls(action: string, path: string, lines: string[]): PlainCall[] {
  while (lines.at(-1) === '') lines.pop();
  if (action === 'Update') return updateCalls(path, lines);
  if (action === 'Delete') return [bash(`rm ${shellPath(path)}`)];
  if (lines.some((line) => /^[^+]/.test(line))) throw badPatch(`a line of the new file ${path} does not start with +`);
  return [{ name: 'Write', input: { file_path: path, content: asText(lines.map((line) => line.slice(1))) } }];
}

export const PATCH_START = '*** Begin Patch';

/** Models also send several patches in one text. */
export function patchCalls(text: string): PlainCall[] {
  const patches = text.slice(text.indexOf(PATCH_START)).split(/^(?=\*\*\* Begin Patch)/m);
  return patches.flatMap((patch) => onePatch(patch.split(/\r?\n/)));
}

function onePatch(lines: string[]): PlainCall[] {
  const end = lines.findIndex((line) => /^\*\*\* End Patch\W*$/.test(line));
  if (end < 0) throw cutOff();
  const sections: { action: string; path: string; lines: string[] }[] = [];
  for (const line of lines.slice(1, end)) {
    const [, action, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(line) ?? [];
    if (action && path) sections.push({ action, path: path.trim(), lines: [] });
    else if (sections.length) sections.at(-1)?.lines.push(line);
    else if (line.trim()) throw badPatch('the patch does not begin by naming a file');
  }
  const calls = sections.flatMap((section) => sectionCalls(section.action, section.path, section.lines));
  if (!calls.length) throw badPatch('the patch holds no change');
  return calls;
}

/** The `old_string` and `new_string` of each SEARCH/REPLACE block. */
export function blockEdits(diff: string): Input[] {
  const edits: Input[] = [];
  let before: string[] | undefined;
  let after: string[] | undefined;
  for (const line of diff.split(/\r?\n/)) {
    if (!before) before = /^(<{3,}|-{3,}) SEARCH>?\s*$/.test(line) ? [] : undefined;
    else if (!after && /^={7}\s*$/.test(line)) after = [];
    else if (after && /^(>{3,}|\+{3,}) REPLACE>?\s*$/.test(line)) {
      edits.push(replaceLines(before, after));
      before = after = undefined;
    } else (after ?? before).push(line);
  }
  if (before) throw cutOff();
  if (!edits.length) throw badPatch('the diff holds no SEARCH/REPLACE block');
  return edits;
}

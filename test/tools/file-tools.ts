import '../workspace/browser-decoder.ts';
import type { Hash, Input } from '../../src/agent/log/records.ts';
import type { Tool, ToolResult } from '../../src/agent/ports/tool.ts';
import { Settings, type SettingsInput } from '../../src/agent/settings/schema.ts';
import { memoryFolder } from '../workspace/memory-folder.ts';
import type { Files } from '../workspace/memory-handle.ts';

/** Runs tools one after another over a folder in memory, and applies what each changes. */
export function fileTools(files: Files = {}, settings: SettingsInput = {}) {
  const { disk, folder, blobs, layer: open } = memoryFolder(files);
  const seen = new Map<string, Hash>();
  async function run(tool: Tool, input: Input): Promise<ToolResult> {
    const layer = open();
    const result = await tool.run(tool.schema.parse(input), {
      layer,
      blobs,
      sandbox: { run: () => Promise.reject(new Error('The file tools run no commands.')) },
      settings: Settings.parse(settings),
      signal: new AbortController().signal,
      seen: (path) => seen.get(path),
      resultCharacters: 1000,
      progress: () => {},
    });
    const changes = await layer.changes();
    await folder.apply(changes, blobs, { recovering: false });
    for (const [path, hash] of Object.entries(result.seen ?? {})) seen.set(path, hash);
    for (const { path, after } of changes) if (after) seen.set(path, after);
    return result;
  }
  return { disk, run };
}

/** Strings are UTF-8, and lists of numbers are bytes. */
export const bytesOf = (...parts: (string | number[] | Uint8Array)[]) =>
  new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));

/** 똠방, whose first syllable only CP949 has. */
export const CP949_WORD = [0x8c, 0x63, 0xb9, 0xe6];

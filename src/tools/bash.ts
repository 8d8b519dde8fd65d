import { z } from 'zod';
import { LIMITS } from '../agent/limits.ts';
import { defineTool } from '../agent/ports/tool.ts';

export const bash = defineTool({
  name: 'Bash',
  description:
    'Run a bash command, from /workspace each time. Has the usual Unix tools, jq, git, node, npm test/run, npx jest/vitest/tsc and python3. No network, installs or native programs. For many Office files, node has require("ax:documents"): async read(path), write(path, markdown), readSheets(path), writeSheets(path, [{name, rows}]).',
  brief: { description: 'Run a bash command, such as npm test. No network.', arguments: ['command'] },
  schema: z.object({
    command: z.string().min(1),
    timeout: z.number().positive().optional().describe('Milliseconds'),
    description: z.string().optional(),
  }),
  unlisted: ['description'],
  kind: 'change',
  target: ({ command }) => command,

  async run({ command, timeout = LIMITS.commandDefaultMs }, { sandbox, layer, signal, settings }) {
    const timeoutMs = Math.min(timeout, LIMITS.commandMostMs);
    const { python, legacyEncoding } = settings;
    const { stdout, stderr, timedOut, ...result } = await sandbox.run({
      command,
      layer,
      timeoutMs,
      signal,
      python,
      legacyEncoding,
    });
    const output = [stdout, stderr].map((text) => text.replace(/\n$/, '')).filter(Boolean);
    if (timedOut) {
      const advice = `Timed out after ${timeoutMs} ms, and changed nothing. Look for an endless loop, or raise timeout (milliseconds, at most ${LIMITS.commandMostMs}).`;
      return { ...result, text: [...output, advice].join('\n'), failure: 'time-out' };
    }
    if (result.exitCode === 0) return { ...result, text: output.join('\n') || '(no output)' };
    return { ...result, text: [...output, `Exit code ${result.exitCode}`].join('\n'), failure: 'failed' };
  },
});

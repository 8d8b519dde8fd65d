import type { Image } from '../../agent/log/records.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { commandIn, shellCommandIn } from './completion.ts';

/** Does what a typed line asks for. `onCommand` is told if that is no message, and so leaves the images unsent. */
export async function submit(summary: Summary, text: string, images?: Image[], onCommand?: () => void) {
  const shell = shellCommandIn(text);
  const typed = commandIn(text);
  const commands = typed && (await (await import('./commands.tsx')).commandsFor(summary.workspace));
  const run = commands?.find(({ name }) => name === typed?.name)?.run;
  if (!shell && !run) return ax.send(summary.id, text.trim(), images);
  onCommand?.();
  return shell ? ax.shell(summary.id, shell) : run?.(summary, typed?.argument ?? '');
}

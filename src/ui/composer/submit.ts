import type { Summary } from '../../agent/log/summary.ts';
import type { Draft } from '../../worker/api/drafts.ts';
import { ax } from '../../worker/connect.ts';
import { commandIn, shellCommandIn } from './completion.ts';

/**
 * Does what a typed line asks for. Only typed words can be a command, never a paste that is folded out of sight.
 * `onUnsent` is given what a command has no use for.
 */
export async function submit(
  summary: Summary,
  text: string,
  attached?: Omit<Draft, 'text'>,
  onUnsent?: (rest: Draft) => void,
) {
  const { images = [], pastes = [] } = attached ?? {};
  const withPastes = (words: string) => [words.trim(), ...pastes].filter(Boolean).join('\n\n');
  const shell = shellCommandIn(text);
  const typed = commandIn(text);
  const commands = typed && (await (await import('./commands.tsx')).commandsFor(summary.workspace));
  const { run, takesWords } = commands?.find(({ name }) => name === typed?.name) ?? {};
  // The worker reads a skill's name at the start of a message.
  const lead = text.trim() || (pastes[0]?.trimStart().startsWith('/') ? 'Pasted text:' : '');
  if (!shell && !run) return ax.send(summary.id, withPastes(lead), images);
  onUnsent?.({ text: '', images, pastes: takesWords ? [] : pastes });
  const argument = typed?.argument ?? '';
  return shell ? ax.shell(summary.id, shell) : run?.(summary, takesWords ? withPastes(argument) : argument);
}

import { useEffect, useEffectEvent, useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { nameOf, parentOf } from '../../agent/paths.ts';
import { ax } from '../../worker/connect.ts';
import { translate } from '../i18n/language.ts';
import { commandsFor } from './commands.tsx';
import { mentionOf, type Token } from './completion.ts';

export interface Choice {
  /** What goes into the box. */
  word: string;
  label: string;
  hint: string;
  /** It is whole, so that choosing it sends it. */
  runs?: boolean;
}

const MOST_FILES = 8;

async function choicesFor(summary: Summary, mark: Token['mark'], query: string): Promise<Choice[]> {
  if (mark === '@') {
    const { workspace } = summary;
    const [paths, offers] = await Promise.all([
      ax.findFiles(workspace, query, MOST_FILES),
      ax.mcpCompletions(workspace, 'resource'),
    ]);
    const resources = offers.filter(({ text, description }) =>
      `${text} ${description}`.toLowerCase().includes(query.toLowerCase()),
    );
    return [
      ...paths.map((path) => ({ word: mentionOf(path), label: nameOf(path), hint: parentOf(path) })),
      ...resources
        .slice(0, MOST_FILES)
        .map(({ text, description }) => ({ word: `@${text}`, label: description, hint: text })),
    ];
  }
  const place = (name: string) => (name === query ? -0.5 : name.toLowerCase().indexOf(query.toLowerCase()));
  return (await commandsFor(summary))
    .filter(({ name }) => place(name) > -1)
    .sort((a, b) => place(a.name) - place(b.name))
    .map(({ name, description, run, takesWords }) => ({
      word: `/${name}`,
      label: `/${name}`,
      hint: translate(description),
      runs: run && !takesWords,
    }));
}

/** What could complete the token. The last list stays until the next has come, so that it does not flicker. */
export function useChoices(summary: Summary, token: Token | undefined): Choice[] {
  const [found, setFound] = useState<{ mark?: string; choices: Choice[] }>({ choices: [] });
  const find = useEffectEvent((mark: Token['mark'], query: string) => choicesFor(summary, mark, query));
  const { mark, query = '' } = token ?? {};
  useEffect(() => {
    if (!mark) return setFound((earlier) => (earlier.mark ? { choices: [] } : earlier));
    let wanted = true;
    void find(mark, query)
      .catch(() => [])
      .then((choices) => wanted && setFound({ mark, choices }));
    return () => {
      wanted = false;
    };
  }, [mark, query]);
  if (found.mark !== mark) return [];
  // Enter runs a command, so an older list must not offer one that has been typed past.
  return found.choices.filter(({ word }) => mark === '@' || word.toLowerCase().includes(query.toLowerCase()));
}

import { nameOf, parentOf } from '../../agent/paths.ts';
import { ax } from '../../worker/connect.ts';
import { bestMatches, searchableThing } from '../../workspace/matcher.ts';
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

/** Those whose label holds what was typed, in one piece. */
function fitting(choices: Choice[], query: string): Choice[] {
  if (!query) return choices;
  const items = choices.map((choice) => ({ choice, ...searchableThing(choice.label.replace(/^\//, ''), choice.word) }));
  return bestMatches(items, query, items.length).flatMap(({ item, loose }) => (loose ? [] : item.choice));
}

export async function choicesFor(workspace: string, mark: Token['mark'], query: string): Promise<Choice[]> {
  if (mark === '@') {
    const [paths, offers] = await Promise.all([
      ax.findFiles(workspace, query, MOST_FILES),
      ax.mcpCompletions(workspace, 'resource'),
    ]);
    const resources = offers.map(({ text, description }) => ({ word: `@${text}`, label: description, hint: text }));
    return [
      ...paths.map((path) => ({ word: mentionOf(path), label: nameOf(path), hint: parentOf(path) })),
      ...fitting(resources, query).slice(0, MOST_FILES),
    ];
  }
  const commands = (await commandsFor(workspace)).map(({ name, description, run, takesWords }) => ({
    word: `/${name}`,
    label: `/${name}`,
    hint: translate(description),
    runs: run && !takesWords,
  }));
  return fitting(commands, query);
}

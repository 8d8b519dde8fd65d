import type { Agent } from '../agent.ts';
import { absolutePath, isWithin, WORKSPACE } from '../paths.ts';
import type { Layer } from '../ports/files.ts';
import { describeSkills } from '../skills/use.ts';
import { listSubagents } from '../subagents.ts';
import { cutMiddle } from './cut.ts';
import { isCompact } from './preamble.ts';

const FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const IMPORT_HOPS = 4;
const LISTED_CHARACTERS = { compact: 160, full: 600 };

/** Tells the model what the folder says about itself: at the start, and again whenever that has changed. */
export async function giveInstructions(agent: Agent): Promise<void> {
  const layer = agent.openLayer();
  const told = agent.thread.turns.flatMap((turn) =>
    turn.kind === 'note' && turn.source === 'instructions' ? turn : [],
  );
  const today = `(Background, not a request. Today is ${new Date(agent.run.started.at).toLocaleDateString('sv')}.`;
  const [files, subagents, skills] = await Promise.all([
    readInstructionFiles(agent, layer),
    describeSubagents(agent, layer),
    describeSkills(agent),
  ]);

  if (!told.findLast(({ label }) => label === 'date')?.text.startsWith(today)) {
    const listing = told.length ? '' : await listFolder(agent, layer);
    agent.tell({ source: 'instructions', label: 'date', text: `${today}${listing})` });
  }
  const parts = [...files].map(([path, text]) => `Instructions from ${path}:\n${text}`).concat(subagents, skills);
  const text = agent.journal.hide(cutMiddle(parts.join('\n\n'), agent.model.contextTokens));
  if (text && text !== told.findLast(({ label }) => label !== 'date')?.text)
    agent.tell({
      source: 'instructions',
      label: [...files.keys()].join(', ') || (subagents.length ? 'agents' : 'skills'),
      text,
    });
}

/** By path, with the files that they import by `@path`. One that repeats another is left out. */
async function readInstructionFiles(agent: Agent, layer: Layer): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  let paths = FILES;
  for (let hop = 0; hop <= IMPORT_HOPS && paths.length; hop++) {
    const read = await Promise.all(
      paths.map(async (path) => ({ path, text: (await agent.readText(path, layer))?.trim() })),
    );
    paths = [];
    for (const { path, text } of read) {
      if (!text || [...found.values()].includes(text)) continue;
      found.set(path, text);
      for (const [, name] of text.replace(/```[\s\S]*?```|`[^`]*`/g, '').matchAll(/(?:^|\s)@(\S+\.\w+)/g)) {
        const imported = absolutePath(name as string, absolutePath(`${path}/..`));
        if (isWithin(imported, WORKSPACE)) paths.push(imported.slice(WORKSPACE.length + 1));
      }
    }
  }
  return found;
}

async function describeSubagents(agent: Agent, layer: Layer): Promise<string[]> {
  const subagents = agent.thread.subagent || isCompact(agent.model) ? [] : await listSubagents(agent, layer);
  const lines = subagents.map(({ agent: name, description }) => `- ${name}: ${description.slice(0, 300)}`);
  return lines.length ? [`Values of subagent_type for the Agent tool:\n${lines.join('\n')}`] : [];
}

/** A small model that knows the top of the folder guesses fewer names. */
async function listFolder(agent: Agent, layer: Layer): Promise<string> {
  const names = (await layer.list(WORKSPACE))
    .filter(({ name }) => !name.startsWith('.'))
    .map(({ name, kind }) => (kind === 'directory' ? `${name}/` : name))
    .sort()
    .join(', ');
  const most = LISTED_CHARACTERS[isCompact(agent.model) ? 'compact' : 'full'];
  if (!names) return ' The folder is empty.';
  return ` The folder holds: ${names.length > most ? `${names.slice(0, Math.max(0, names.lastIndexOf(', ', most)))}, …` : names}`;
}

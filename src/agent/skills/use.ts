import type { Agent } from '../agent.ts';
import { showMentionedFiles } from '../context/mentions.ts';
import { offeredTools } from '../context/preamble.ts';
import { Failure } from '../failure.ts';
import { readFrontMatter } from '../front-matter.ts';
import { applyChanges } from '../log/apply.ts';
import { type Note, notesSinceReply } from '../log/state.ts';
import { absolutePath, ancestorsOf, isScratch, parentOf, SCRATCH } from '../paths.ts';
import { judge } from '../permissions/judge.ts';
import { expandSkill } from './expand.ts';
import { findSkills, subprojectsOf } from './find.ts';
import { outputOf, unwatched } from './inserts.ts';
import { lineFor, listingOf, searchSkills } from './listing.ts';
import { type Skill, skillName } from './skill.ts';

const MOST_FOUND = 10;

async function skillsFor(agent: Agent, subprojects?: string[]) {
  const layer = agent.openLayer();
  const folder = { layer, readText: (path: string) => agent.readText(path, layer) };
  const roots = subprojects ?? (await agent.unlessStopped(subprojectsOf(layer)));
  return findSkills(await agent.env.skills(), agent.settings.disabledSkills, folder, roots);
}

function denialOf({ rules, mode }: Agent, name: string): string | undefined {
  const deed = { tool: { name: 'Skill', kind: 'talk' }, target: name, input: { skill: name } } as const;
  const ruling = judge(deed, { rules, mode });
  return ruling?.behavior === 'deny' ? ruling.reason : undefined;
}

const offered = (agent: Agent, skills: Awaited<ReturnType<typeof skillsFor>>) =>
  skills.filter(({ state, forModel, name }) => state === 'ready' && forModel && !denialOf(agent, name));

/** The skill of that name that is in use, or else one that the user may have meant. */
const named = (skills: Awaited<ReturnType<typeof skillsFor>>, wanted: string) =>
  skills.filter(({ name }) => name === wanted).find(({ state }, _, all) => state !== 'broken' || all.length === 1);

const causeOf = ({ kind, detail }: Skill['problems'][number]): string => (detail ? `${kind}: ${detail}` : kind);

const unusable = ({ name, state, problems }: Skill & { state: string }): string =>
  `The skill ${name} is ${state}${state === 'broken' ? ` (${problems.map(causeOf).join(', ')})` : ''}. The Skills screen says more.`;

/** A subproject's skills are named once the model has worked in it, so that no request waits for the index. */
export async function describeSkills(agent: Agent): Promise<string[]> {
  if (!offeredTools(agent).some(({ name }) => name === 'Skill')) return [];
  const visited = [...agent.thread.seen.keys()].filter((path) => !isScratch(path)).flatMap(ancestorsOf);
  const shallow = [...new Set(visited)].filter((path) => path.split('/').length <= 2).sort();
  const skills = offered(agent, await skillsFor(agent, shallow));
  return skills.length ? [listingOf(skills)] : [];
}

/** A `Skill` call. Gives the call's result, or a task for a subagent. */
export async function callSkill(
  agent: Agent,
  call: string,
  { name, args }: { name: string; args: string },
): Promise<{ text: string } | { prompt: string; agent?: string }> {
  const skills = await skillsFor(agent);
  const skill = named(skills, name);
  if (!skill) {
    const found = searchSkills(offered(agent, skills), name).slice(0, MOST_FOUND);
    if (!found.length) throw new Failure('not-found', `No skill matches "${name}". Go on without one.`);
    return {
      text: `No skill has that name. Call Skill with one of these, if it fits:\n${found.map(lineFor).join('\n')}`,
    };
  }
  if (skill.state !== 'ready') throw new Failure('failed', unusable(skill));
  if (!skill.forModel) throw new Failure('failed', `Only the user can start ${name}, by typing /${name}.`);
  if (!agent.state.calls.get(call)?.effected) activate(agent, skill, call);
  if (skill.fork && !agent.thread.subagent) return { ...skill.fork, prompt: (await load(agent, skill, args)).text };
  await give(agent, skill, args);
  return { text: `The instructions of ${name} follow.` };
}

/** A message of this run that is `/name arguments`. Any other, and one that names no skill, stays a plain message. */
export async function startTypedSkill(agent: Agent, { text, seq }: Note): Promise<void> {
  const [, typed, args = ''] = /^\/([^\s/]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  if (!typed || agent.thread.subagent || seq < agent.run.started.seq) return;
  const skill = named(await skillsFor(agent), skillName(typed));
  if (!skill?.forUser) return;
  const refusal = skill.state === 'ready' ? denialOf(agent, skill.name) : unusable(skill);
  if (refusal) {
    agent.decide({ action: 'notice', kind: 'skill', message: refusal });
    return agent.tell({ source: 'skill', label: skill.name, text: `${refusal} Tell the user that it did not start.` });
  }
  if (!agent.run.skills.some((active) => active.name === skill.name && active.seq > seq)) activate(agent, skill);
  await give(agent, skill, args);
}

function activate(agent: Agent, { name, allowedTools, disallowedTools }: Skill, call?: string): void {
  agent.append({ type: 'skill-activated', call, name, allowedTools, disallowedTools });
}

/** The body is a note and not a result, so that it outlasts a compaction. It comes last, and so marks the rest done. */
async function give(agent: Agent, skill: Skill, args: string): Promise<void> {
  const label = agent.journal.hide(`${skill.name} ${args}`.trim());
  if (notesSinceReply(agent.thread).some((note) => note.source === 'skill' && note.label === label)) return;
  const { text, written } = await load(agent, skill, args);
  if (unwatched(agent, 'Read')) await showMentionedFiles(agent, written);
  agent.tell({ source: 'skill', label, text });
}

/** Lays the skill's files where tools can reach them, and expands its body. `written` is that less commands' output. */
async function load(agent: Agent, skill: Skill, args: string): Promise<{ text: string; written: string }> {
  const { name, source, id, argumentNames, allowedTools } = skill;
  const { text, files } = await skill.open();
  const directory = source === 'folder' ? absolutePath(parentOf(id)) : `${SCRATCH}/skills/${name}`;
  const layer = agent.openLayer();
  for (const [path, bytes] of files)
    if (!layer.isGuarded(`${directory}/${path}`)) await layer.write(`${directory}/${path}`, bytes);
  const changes = await layer.changes();
  const { journal, env, thread, state, settings } = agent;
  // Files that are already there make no change, so a resumed run lays none twice.
  if (changes.length) {
    const proposal = { id: `skill-${state.changeSets.size}-${name}`, thread: thread.id || undefined, changes };
    await applyChanges(journal, env.folder, { ...proposal, by: 'call' });
  }

  const { body } = await readFrontMatter(text);
  const parts = expandSkill(body, { args, argumentNames, directory, session: journal.id });
  let expanded = '';
  for (const part of parts) expanded += typeof part === 'string' ? part : await outputOf(agent, part);
  const head = [
    `Follow the skill ${name}.`,
    (source === 'folder' || files.size > 0) && `Its files are in ${directory}.`,
    allowedTools && `Until this run ends you may read, and use only: ${allowedTools.join(', ') || 'nothing else'}.`,
    !settings.python && body.includes('python') && 'Python is off here: use node.',
  ];
  return {
    text: `${head.filter(Boolean).join(' ')}\n\n${expanded}`,
    written: parts.filter((part) => typeof part === 'string').join(' '),
  };
}

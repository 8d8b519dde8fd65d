import { LIMITS } from '../limits.ts';
import type { SkillHead } from './skill.ts';

const LISTED_CHARACTERS = 250;

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

export function lineFor({ name, description }: SkillHead): string {
  const cut = description.length > LISTED_CHARACTERS;
  return `- ${name}: ${cut ? `${description.slice(0, LISTED_CHARACTERS).toWellFormed()}…` : description}`;
}

/** Within a fixed size, however many there are. Names get up to half of it, and the first skills their descriptions. */
export function listingOf(skills: SkillHead[]): string {
  let left = LIMITS.skillListingBytes;
  const named: SkillHead[] = [];
  for (const skill of skills) {
    if (left < LIMITS.skillListingBytes / 2) break;
    left -= bytesOf(skill.name) + 2;
    named.push(skill);
  }
  const lines: string[] = [];
  for (const skill of named) {
    left -= bytesOf(lineFor(skill)) - bytesOf(skill.name) - 1;
    if (left < 0) break;
    lines.push(lineFor(skill));
  }
  const rest = named.slice(lines.length).map(({ name }) => name);
  if (named.length < skills.length) rest.push(`and ${skills.length - named.length} more`);
  if (rest.length) lines.push(`Also: ${rest.join(', ')}. Give Skill keywords in place of a name to search them all.`);
  return `Skills. When one fits the task, call Skill with its name first:\n${lines.join('\n')}`;
}

/** The skills that hold any word of the query, best first. A word in the name counts double. */
export function searchSkills<Each extends SkillHead>(skills: Each[], query: string): Each[] {
  const fold = (text: string) => text.normalize().toLowerCase();
  const words = fold(query).match(/[\p{L}\p{N}]+/gu) ?? [];
  const scoreOf = ({ name, description, korean = '' }: Each) => {
    const text = fold(`${description} ${korean}`);
    return words.reduce((score, word) => score + (name.includes(word) ? 2 : 0) + (text.includes(word) ? 1 : 0), 0);
  };
  return skills
    .map((skill) => ({ skill, score: scoreOf(skill) }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .map(({ skill }) => skill);
}

import { readFileSync } from 'node:fs';
import { claimsOf } from '../../src/agent/gates/claims/index.ts';

interface Labelled {
  answer: string;
  pass: boolean;
  files: { path: string; says: string }[];
}

/** Model-labelled final answers, written without sight of the claim check. */
export const answersIn = (language: string, set = 'answers'): Labelled[] =>
  JSON.parse(readFileSync(new URL(`fixtures/${set}.${language}.json`, import.meta.url), 'utf8'));

const claimsIn = ({ pass, files }) => [...(pass ? ['pass'] : []), ...files.map(({ path, says }) => `${says} ${path}`)];

/** A false alarm is a claim found that was not made. A file that was changed also exists. */
export function score(answers: Labelled[]) {
  const rows = answers.map((labelled) => {
    const [made, found] = [claimsIn(labelled), claimsIn(claimsOf(labelled.answer))];
    const implied = [...made, ...made.map((claim) => claim.replace(/^changed/, 'exists'))];
    return {
      answer: labelled.answer,
      made,
      falseAlarms: found.filter((claim) => !implied.includes(claim)),
      misses: made.filter((claim) => !found.includes(claim)),
    };
  });
  const all = (key: 'made' | 'falseAlarms' | 'misses') => rows.flatMap((row) => row[key]);
  return { rows, made: all('made'), falseAlarms: all('falseAlarms'), misses: all('misses') };
}

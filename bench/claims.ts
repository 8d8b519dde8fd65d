// False alarms and misses of the claim check, on answers that were labelled apart from it.
import { answersIn, score } from '../test/agent/claim-scores.ts';

/** The patterns were written from the misses in the first set. Of the second, only the false alarms have been read. */
const SETS = { 'tuned to': 'answers', 'misses held out': 'held-out-answers' };

for (const language of ['en', 'ko']) {
  for (const [name, set] of Object.entries(SETS)) {
    const { rows, made, misses, falseAlarms } = score(answersIn(language, set));
    const missed = (isPass: boolean) =>
      [misses, made].map((claims) => claims.filter((claim) => (claim === 'pass') === isPass).length).join(' of ');
    console.log(
      `${language}, ${name}, ${rows.length} answers: ${falseAlarms.length} false alarms; missed ${missed(true)} passes, ${missed(false)} files`,
    );
  }
}

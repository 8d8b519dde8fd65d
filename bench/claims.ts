// False alarms and misses of the claim check, on answers that were labelled apart from it.
import { answersIn, score } from '../test/agent/claim-scores.ts';

/** Misses among the first answers were read, and the patterns widened. Misses among the rest were not; every false alarm was. */
const TUNED = 60;

for (const language of ['en', 'ko']) {
  const answers = answersIn(language);
  for (const [name, part] of Object.entries({ tuned: answers.slice(0, TUNED), 'held out': answers.slice(TUNED) })) {
    const { made, misses, falseAlarms } = score(part);
    const missed = (isPass: boolean) =>
      [misses, made].map((claims) => claims.filter((claim) => (claim === 'pass') === isPass).length).join(' of ');
    console.log(
      `${language}, ${name}, ${part.length} answers: ${falseAlarms.length} false alarms; missed ${missed(true)} passes, ${missed(false)} files`,
    );
  }
}

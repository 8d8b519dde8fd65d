// In each library: puts in a bug, has a scripted model find and mend it in the built app, and compares both of its
// test runs, test by test, with the native ones.
import { App } from '../test/driver/app.ts';
import { bash, call, edit, read, say } from '../test/driver/replies.ts';
import { differences, passing } from './driver/test-results.ts';
import { type Library, openLibrary, putBack, putBug, testNatively } from './libraries/library.ts';

const DIFFERENCES_SHOWN = 40;

const libraries = process.argv.slice(2).map(openLibrary);
if (libraries.length === 0) throw new Error('Usage: npm run bench -- libraries <checkout>/<source file>:<line> …');

async function mendInApp({ folder, file, line, command, runner, commit }: Library) {
  const runTests = call('Bash', { command, timeout: 600_000 });
  const wrong = line.wrong.trim();
  const script = [
    runTests,
    call('Grep', { pattern: wrong.replace(/[^\w\s]/g, '\\$&') }),
    bash('git diff'),
    bash('git log --oneline -3'),
    read(file),
    edit(file, line.wrong, line.right),
    runTests,
    say(`I mended ${file}.`),
  ];
  const app: App = await App.create({
    script(_, step) {
      if (step > 0) console.log(`Step ${step} took ${Math.round(app.model.gaps.at(-1)?.ms ?? 0)} ms.`);
      return script[step] ?? say('I have nothing to add.');
    },
  });
  try {
    await app.open();
    await app.openFolder(folder);
    await app.newSession();
    await app.send('Find the bug and mend it.');
    const events = await app.events();
    const results = events.flatMap((event) => (event.type === 'call-finished' ? event.result : []));
    const testsOf = (step: number) => results[step]?.reports?.findLast((each) => each.runner === runner)?.tests ?? [];
    const found = [file, wrong, commit.slice(0, 7)].every((sign, step) => results[step + 1]?.text.includes(sign));
    const { verdict, receipt } = events.findLast((event) => event.type === 'run-ended') ?? {};
    const remarks = receipt?.findings.map(({ message }) => message.slice(0, 300)) ?? [];
    if (testsOf(6).length === 0) remarks.push(results[6]?.text.slice(-1000) ?? 'The run ended early.');
    return { before: testsOf(0), after: testsOf(6), found, verdict, remarks };
  } finally {
    await app.close();
  }
}

const table: Record<string, object> = {};
for (const library of libraries) {
  const after = await testNatively(library);
  const restore = () => putBack(library);
  process.once('exit', restore);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
  putBug(library);
  const before = await testNatively(library);
  const ours = await mendInApp(library).finally(restore);
  const unequal = { before: differences(ours.before, before), after: differences(ours.after, after) };
  const agreed = (lines: string[], { length }: unknown[]) =>
    `${length - lines.filter((line) => line.startsWith('native')).length} of ${length}`;
  const row = {
    runner: library.runner,
    'native, with the bug': passing(before),
    'native, mended': passing(after),
    'equal, with the bug': agreed(unequal.before, before),
    'equal, mended': agreed(unequal.after, after),
    'Grep and git found it': ours.found,
    verdict: ours.verdict,
  };
  table[`${library.name} ${library.commit}`] = row;
  const lines = [...new Set([...unequal.after, ...unequal.before])];
  console.log([library.name, ...ours.remarks, ...lines.slice(0, DIFFERENCES_SHOWN)].join('\n    '));
  if (lines.length > 0 || !ours.found || ours.verdict !== 'verified') process.exitCode = 1;
}
console.table(table);

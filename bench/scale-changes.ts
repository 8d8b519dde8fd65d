// A change set of 200 files and one of 2,000: making it, exporting it and rewinding it.
import { bash } from '../test/driver/replies.ts';
import { play } from './driver/calls.ts';
import { madeUpPaths } from './driver/paths.ts';
import { type PlainApp, withPlainApp } from './driver/plain-app.ts';
import { type Row, report } from './driver/report.ts';
import { atBothSizes, timed } from './scale/sizes.ts';

const LARGE_ROUNDS = Number(process.argv[2] ?? 1);

const changeSets = (app: PlainApp): Promise<Row[]> =>
  atBothSizes(200, 'files', async (size, note) => {
    const paths = madeUpPaths(size).map((path) => `set-${size}/${path}`);
    for (const path of paths) app.folder.put(path, `The old name is in ${path}.\n`.repeat(20));
    const holding = (word: string) => paths.filter((path) => app.folder.text(path).includes(word)).length;
    // One round of the large set is long, and is itself the sum of thousands of writes.
    for (let round = 0; round < (size > 200 ? LARGE_ROUNDS : 3); round++) {
      await app.newSession();
      const started = performance.now();
      await play(app, [bash(`find set-${size} -type f | xargs sed -i s/old/new/`)]);
      note('A run that changes many files with `sed -i`', performance.now() - started);
      if (holding('new name') !== size) throw new Error('Not every file was changed.');
      note('Exporting their patch', await timed(app, 'exportPatch', app.session));
      note('Previewing their rewind', await timed(app, 'previewRewind', app.session, 1));
      note('Rewinding them', await timed(app, 'rewind', app.session, 1));
      if (holding('old name') !== size) throw new Error('Not every file was put back.');
    }
  });

report(await withPlainApp({}, changeSets));

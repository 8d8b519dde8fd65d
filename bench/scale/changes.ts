import { bash, call, edit } from '../../test/driver/replies.ts';
import { finishedCalls, play } from '../driver/calls.ts';
import { madeUpPaths } from '../driver/paths.ts';
import type { PlainApp } from '../driver/plain-app.ts';
import type { Row } from '../driver/report.ts';
import { atBothSizes, timed } from './sizes.ts';

export const largeFiles = (app: PlainApp): Promise<Row[]> =>
  atBothSizes(10_000, 'lines', async (size, note) => {
    const line = (at: number) =>
      `${at},고객 ${at % 97},order ${at * 7},2026-03-${at % 28},${at % 50 ? 'paid' : 'open'}\n`;
    for (const round of [1, 2, 3]) {
      const path = `orders-${size}-${round}.csv`;
      app.folder.put(path, Array.from({ length: size }, (_, at) => line(at)).join(''));
      await app.newSession();
      const [read = 0, one = 0, many = 0] = await play(app, [
        call('Read', { file_path: path, offset: -20 }),
        edit(path, line(size - 7), 'gone\n'),
        call('Edit', { file_path: path, old_string: ',open', new_string: ',late', replace_all: true }),
      ]);
      await finishedCalls(app);
      note('Reading the end of a large file', read);
      note('Editing one line of a large file', one);
      note('Editing every fiftieth line', many);
      note('Exporting that diff as a patch', await timed(app, 'exportPatch', app.session));
    }
  });

export const changeSets = (app: PlainApp): Promise<Row[]> =>
  atBothSizes(200, 'files', async (size, note) => {
    const paths = madeUpPaths(size).map((path) => `set-${size}/${path}`);
    for (const path of paths) app.folder.put(path, `The old name is in ${path}.\n`.repeat(20));
    const holding = (word: string) => paths.filter((path) => app.folder.text(path).includes(word)).length;
    for (const _ of [1, 2]) {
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

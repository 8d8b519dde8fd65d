import { call, edit } from '../../test/driver/replies.ts';
import { finishedCalls, play } from '../driver/calls.ts';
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

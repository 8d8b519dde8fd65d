// A change set of 200 files and one of 2,000, shown and rewound through the screen.
import { type Step, timeOnScreen } from './driver/on-screen.ts';
import type { PlainApp } from './driver/plain-app.ts';
import { counted, note, range, timeChanges, timeGrowth } from './driver/screen-growth.ts';

async function changeSets(app: PlainApp, scale: number) {
  const files = 200 * scale;
  const size = counted(files, 'files');
  for (const file of range(files)) app.folder.put(`set${scale}/${file % 40}/${file}.md`, `The old price is ${file}.\n`);
  await app.start();
  await app.newSession();
  await app.ax.shell(app.session, `sed -i s/old/fresh/ set${scale}/*/*.md`);
  await timeChanges(app, 'Show a change set', size);
  // Undoing a rewind is another, of as many files.
  for (const undo of [false, true]) {
    const dialog = { until: [['dialog .diff-line']] } satisfies Step;
    if (!undo) await timeOnScreen(app, { on: ['.item-actions [popovertarget]'], until: [['[role=menuitem]']] });
    const opened = await timeOnScreen(app, {
      on: undo ? ['.notice button', 'Undo'] : ['[role=menuitem]', 'Rewind'],
      ...dialog,
    });
    note('Show what a rewind would change', size, opened);
    const confirm: Step = { on: ['dialog [data-variant=primary]'], until: [['body:not(:has(dialog))']] };
    note('Rewind the files', size, await timeOnScreen(app, confirm));
  }
}

await timeGrowth([changeSets]);

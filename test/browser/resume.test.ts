import { describe, expect, it } from 'vitest';
import { bash, openApp, say } from '../driver/index.ts';

const never = new Promise<never>(() => {});
/** Appends a line, leaves its second request unanswered, and finishes when asked again. */
const script = (_, index) => [bash('echo once >> a.txt'), never][index] ?? say('FINISHED');

async function inMidRun() {
  const app = await openApp({ script });
  app.send().catch(() => {});
  await app.model.asked(2);
  return app;
}

describe('a run that is cut short', () => {
  it('waits for Resume after a reload, and after its worker has died', async () => {
    const app = await inMidRun();
    const resume = app.page.getByRole('button', { name: 'Resume' });
    await app.page.reload();
    await resume.waitFor();
    expect(app.model.requests).toHaveLength(2);

    app.model.script = (_, index) => (index === 2 ? never : say('FINISHED'));
    await resume.click();
    await app.model.asked(3);
    for (const worker of app.page.workers())
      await worker.evaluate(() => self.name === 'agent' && self.close()).catch(() => {});
    await resume.click();
    await app.page.getByText('FINISHED').waitFor();
    expect(app.folder.text('a.txt')).toBe('once\n');
  });

  it('is followed by a second tab, which passes its commands on and takes over when the first closes', async () => {
    const app = await inMidRun();
    const first = app.page;
    app.page = await app.newTab();
    await app.page.getByRole('button', { name: 'Stop' }).waitFor();
    await app.ax.rename(app.session, 'Named in the second tab');
    await first.getByText('Named in the second tab').first().waitFor();
    expect(app.model.requests).toHaveLength(2);

    await first.close();
    await app.page.getByText('FINISHED').waitFor();
    expect(app.folder.text('a.txt')).toBe('once\n');
  });
});

it('runs several sessions side by side, and stops one alone', async () => {
  const app = await openApp({
    script: ({ messages }) => (JSON.stringify(messages).includes('SLOW') ? never : say('Quick.')),
  });
  const slow = app.session;
  const halted = app.send('SLOW');
  await app.model.asked(1);
  await app.newSession();
  expect(await app.send()).toMatchObject({ verdict: 'answered' });
  await app.ax.cancel(slow);
  expect(await halted).toMatchObject({ verdict: 'cancelled' });
});

// Draws the README's pictures again from the built app. The model is scripted; the tests and the verdict are real.
import { App } from '../test/driver/app.ts';
import { bash, call, edit, read, say, together } from '../test/driver/replies.ts';

const viewport = { width: 1280, height: 720 };

const SCENES = {
  receipt: {
    look: { locale: 'en-US', colorScheme: 'light' },
    prompt: 'Run the tests, find out why they fail, and fix the code.',
    cause: '`lineAmount` **adds** the price and the quantity. It should multiply them.',
  },
  approval: {
    look: { locale: 'ko-KR', colorScheme: 'dark' },
    prompt: '테스트를 실행하고, 실패하는 원인을 찾아 코드를 고쳐 줘.',
    cause: '`lineAmount`가 단가와 수량을 곱하지 않고 **더하고** 있습니다.',
  },
} as const;

for (const [name, { look, prompt, cause }] of Object.entries(SCENES)) {
  const script = [
    bash('npm test'),
    together(read('src/invoice.js'), read('test/invoice.test.js'), call('Grep', { pattern: 'lineAmount' })),
    { ...edit('src/invoice.js', 'item.price + item.quantity', 'item.price * item.quantity'), text: cause },
    bash('npm test'),
    say(
      'I fixed the line amount in `src/invoice.js`. The total was wrong for the same reason, and the tests pass now.',
    ),
  ];
  const app = await App.create({ ...look, viewport, script, firstRun: true });
  try {
    await app.open();
    const { page, ax, model } = app;
    await ax.updateSettings({
      models: [{ id: 'scripted', api: 'openai-chat', name: 'scripted', baseUrl: model.baseUrl }],
    });
    app.session = await ax.createSession(await ax.openSample());
    await page.goto(app.url);
    // The warning that storage is not persistent comes of the throw-away profile.
    await page.locator('.sidebar .notice button').last().click();
    await app.send(prompt);
    if (name === 'receipt') {
      await app.answer(true);
      await page.getByRole('button', { name: 'Changes' }).click();
      await page.getByText('Verified', { exact: true }).last().waitFor();
    }
    await page.locator('.diff').waitFor();
    await page.mouse.move(0, 0);
    await page.evaluate('document.fonts.ready');
    await app.screenshot(`docs/images/${name}.png`);
  } finally {
    await app.close();
  }
}

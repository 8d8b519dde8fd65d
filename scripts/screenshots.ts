// Draws the README's pictures again from the built app, in English and Korean.
// The model is scripted. The tests, the documents and the verdicts are real.
import type { Page } from 'playwright-core';
import { samplePrompts } from '../src/ui/home/sample-prompts.ts';
import { App } from '../test/driver/app.ts';
import { bash, call, edit, read, say, together } from '../test/driver/replies.ts';

const LANGUAGES = {
  en: {
    locale: 'en-US',
    suffix: '',
    cause: '`lineAmount` **adds** the price and the quantity. It should multiply them.',
    fixed:
      'I fixed the line amount in `src/invoice.js`. The total was wrong for the same reason, and the tests pass now.',
  },
  ko: {
    locale: 'ko-KR',
    suffix: '.ko',
    cause: '`lineAmount`가 단가와 수량을 곱하지 않고 **더하고** 있습니다.',
    fixed:
      '`src/invoice.js`의 금액 계산을 고쳤습니다. 합계가 틀린 것도 같은 원인이었고, 이제 테스트가 모두 통과합니다.',
  },
} as const;

const shown = (page: Page, selector: string) => page.locator(selector).first().waitFor();

for (const language of ['en', 'ko'] as const) {
  const { locale, suffix, cause, fixed } = LANGUAGES[language];
  const script = [
    bash('npm test'),
    together(read('src/invoice.js'), read('test/invoice.test.js'), call('Grep', { pattern: 'lineAmount' })),
    { ...edit('src/invoice.js', 'item.price + item.quantity', 'item.price * item.quantity'), text: cause },
    bash('npm test'),
    say(fixed),
  ];
  const viewport = { width: 1280, height: 720 };
  const app = await App.create({ locale, viewport, script, firstRun: true, hosted: { 'sw.js': '' } });
  try {
    await app.open();
    const { page, ax, model } = app;
    const take = async (name: string, colorScheme: 'light' | 'dark') => {
      await page.mouse.move(0, 0);
      await page.evaluate('document.fonts.ready');
      await app.screenshot(`docs/images/${name}${suffix}.png`, { colorScheme });
    };

    await shown(page, '.recording .receipt');
    await take('first-run', 'light');

    // Or the throw-away profile would be warned that its storage may be deleted.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Browser.grantPermissions', { permissions: ['durableStorage', 'notifications'] });
    await ax.updateSettings({
      models: [{ id: 'scripted', api: 'openai-chat', name: 'scripted', baseUrl: model.baseUrl }],
    });
    await page.getByRole('button', { name: samplePrompts[language].invoice[1] }).click();
    await shown(page, '.option');
    await shown(page, '.diff');
    await take('approval', 'dark');

    await page.locator('.option').first().click();
    await shown(page, '.receipt');
    await page.locator('#open-changes').click();
    await shown(page, '.diff');
    await take('receipt', 'light');
  } finally {
    await app.close();
  }
}

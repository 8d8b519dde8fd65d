import type { Locator } from 'playwright-core';
import type { App, AppOptions } from '../driver/app.ts';
import { bash, call, edit, read, say, together, write } from '../driver/replies.ts';
import { ask, promptBox } from './screen.ts';

const TEST = `import assert from 'node:assert';
import test from 'node:test';
import { amount } from './amount.js';

test('a line costs its price times its quantity', () => assert.equal(amount({ price: 3, quantity: 4 }), 12));
`;

const PAGE = '<!doctype html>\n<html lang="en">\n<title>Sales</title>\n<h1>Sales</h1>\n<p>Up by 12%.</p>\n</html>\n';

const ANSWER = `\`amount\` **added** where it should multiply. See [the rule](https://example.com/rule).

| Item | Before | After |
|---|--:|--:|
| 복사 용지 | 7 | 12 |

\`\`\`js
export const amount = (item) => item.price * item.quantity;
\`\`\``;

const steps = (second: string) =>
  call('TodoWrite', {
    todos: [
      { content: 'Find the cause', status: 'completed' },
      { content: 'Mend it, and run the tests', status: second },
    ],
  });

export const TOUR: AppOptions = {
  settings: { permissions: { defaultMode: 'default' } },
  // With no service worker to ask, the Storage page has nothing to wait for.
  hosted: { 'sw.js': null },
  files: {
    'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    'amount.js': 'export const amount = (item) => item.price + item.quantity;\n',
    'amount.test.js': TEST,
    '회의록/10월 정산.md': '# 10월 정산\n\n- 합계가 맞지 않습니다.\n',
  },
  script: [
    { ...together(read('amount.js'), read('amount.test.js')), reasoning: 'The test names the rule, so I read both.' },
    call('AskUserQuestion', {
      questions: [
        {
          question: 'Which is right?',
          options: [{ label: 'The test', description: 'Mend the code' }, { label: 'The code' }],
        },
      ],
    }),
    call('ExitPlanMode', { plan: '1. Multiply in `amount`.\n2. Run the tests.' }),
    steps('in_progress'),
    edit('amount.js', 'price +', 'price *'),
    bash('npm test'),
    steps('completed'),
    say(ANSWER),
    write('sales.html', PAGE),
    { error: { status: 401, message: 'The key has expired.' } },
  ],
};

/** Goes to every screen of an app that was opened with `TOUR`, by the keyboard alone, and stops at each. */
export async function tour(app: App, stop: (name: string) => Promise<void>): Promise<void> {
  const { page } = app;
  const named = (role: Parameters<typeof page.getByRole>[0], name: string | RegExp) =>
    page.getByRole(role, { name, exact: true }).last();
  const press = (role: 'button' | 'link' | 'tab' | 'menuitem', name: string | RegExp) =>
    named(role, name).press('Enter');
  const at = async (name: string, ...shown: Locator[]) => {
    for (const part of shown) await part.first().waitFor();
    await page.waitForFunction(() => !document.querySelector('.loading'));
    await stop(name);
  };
  const inDialog = async (name: string, ...shown: Locator[]) => {
    await at(name, page.getByRole('dialog'), ...shown);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  const inPopover = async (name: string) => {
    await at(name, page.locator(':popover-open button'));
    await page.keyboard.press('Escape');
  };
  const sessionMenu = () => page.getByRole('main').getByRole('button', { name: 'Session actions' }).press('Enter');

  await at('new session', page.locator('.welcome button'));
  await promptBox(page).fill('/');
  await at('commands', page.getByRole('option'));
  await ask(page, '/help ');
  await inDialog('help');
  await page.getByTitle('Permission mode').press('Enter');
  await inPopover('modes');
  await ask(page, '/plan 합계가 틀립니다. Find out why, and mend it.');
  await at('question', named('button', /Mend the code/));
  await press('button', /Mend the code/);
  await at('plan', page.getByText('Multiply in'));
  await page
    .getByRole('button', { name: /Approve/ })
    .first()
    .press('Enter');
  await at('permission', named('button', /Allow once/), page.locator('.diff'));
  await press('button', /Allow once/);
  await at('receipt', page.getByRole('article', { name: 'Receipt' }), page.locator('.hljs-keyword'));
  await press('button', 'the rule');
  await inDialog('link');
  await page.locator('.context-meter').press('Enter');
  await inPopover('context');

  await press('button', 'Changes');
  await at('changes', page.getByRole('tabpanel').locator('.diff'));
  for (const name of ['Plan', 'Evidence']) {
    await press('tab', name);
    await at(`${name} panel`, page.locator(name === 'Plan' ? '.panel-body' : '.evidence-run'));
  }
  await ask(page, 'Put it on a page.');
  await press('button', /Allow once/);
  await at('error', page.getByText('The key has expired.'));
  await press('tab', 'Files');
  await press('button', '회의록');
  await at('files', named('button', '10월 정산.md'));
  await press('button', 'Open sales.html');
  await at('preview', page.frameLocator('.preview-frame').frameLocator('#page').getByRole('heading'));
  await press('button', 'Edit');
  await named('textbox', 'Text of sales.html').press('a');
  await at('editor', page.getByText('Not saved yet'));
  await press('button', 'Close the panel');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('am');
  await inDialog('launcher', page.getByRole('option', { name: /amount/ }));
  await ask(page, '/rewind ');
  await at('earlier messages', page.getByRole('dialog').getByText('Put it on a page.'));
  await page.keyboard.press('Enter');
  await inDialog('rewind', page.getByRole('dialog').locator('.diff'));
  await sessionMenu();
  await inPopover('session menu');
  for (const action of ['Rename', 'Share or export', 'Delete']) {
    await sessionMenu();
    await press('menuitem', action);
    await inDialog(action);
  }
  await sessionMenu();
  await press('menuitem', 'Replay');
  await at('replay', page.locator('.replay .diff'));
  await press('tab', 'Request');
  await at('replayed request', page.locator('.replay-part'));
  await press('tab', 'Audit');
  await at('audit', page.getByRole('tabpanel').getByText('amount.js'));

  await named('searchbox', 'Search sessions').fill('amount');
  await press('link', 'Insights');
  await at('insights and search', page.locator('.insights-figure'), page.locator('.search-hit'));
  await named('searchbox', 'Search sessions').fill('');
  await page.locator('.insights-figure').first().press('Enter');
  await inDialog('runs');
  await press('link', 'Skills');
  await at('skills', page.getByRole('switch'));
  await press('button', 'New skill');
  await inDialog('new skill');
  await press('link', 'Storage');
  await at('storage', named('heading', 'Storage'));
  await press('link', 'Settings');
  await press('button', 'Import');
  await inDialog('import settings');
  for (const tab of await page.getByRole('tab').all()) {
    await tab.press('Enter');
    await tab.and(page.locator('[aria-selected=true]')).waitFor();
    await at(`settings: ${await tab.textContent()}`, page.getByRole('tabpanel').locator('button, textarea, input'));
    const adding = page.getByRole('button', { name: /^Add a (model|hook|server)$/ });
    if ((await adding.count()) === 0) continue;
    const name = String(await adding.textContent());
    await adding.press('Enter');
    await inDialog(name);
  }
  await press('link', 'New session');
  await at('home', page.getByRole('main').getByRole('button'));
  await press('link', 'Open a shared session');
  await at('open a shared session', named('button', 'Choose a file'));
  await page.goto(await app.ax.shareLink(app.session));
  await at('shared session', page.locator('.replay .diff'));
  await page.goto(`${app.host.url}#/session/none`);
  await at('missing session', page.getByRole('main').locator('.empty-state'));
  await app.ax.updateSettings({ models: [] });
  await press('link', 'New session');
  await at('first run', named('button', /^This device/));
  // The way that looks for servers on this computer is left to its own test, which sets them up.
  for (const way of ['An address and a key', 'This device', 'Your company’s model']) {
    await press('button', new RegExp(`^${way}`));
    await at(way, named('region', way));
  }
}

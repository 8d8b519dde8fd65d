// Records the run that the first screen plays: the built app, its code sample and a real model, with nothing edited.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ModelSettings } from '../src/agent/settings/schema.ts';
import { samplePrompts } from '../src/ui/home/sample-prompts.ts';
import { App } from '../test/driver/app.ts';

const USAGE = `npm run record-demo -- --url http://127.0.0.1:8080/v1 --model <name on the server> --label <name on screen>
  [--language en|ko] [--prompt 0] [--settings '{"toolCalls": "text"}']`;

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { url: text, model: text, label: text, language: text, prompt: text, settings: text },
});
const { url, model, label, language = 'en', settings = '{}' } = values;
const prompt = samplePrompts[language as keyof typeof samplePrompts]?.invoice[Number(values.prompt ?? 0)];
if (!url || !model || !label || !prompt) throw new Error(USAGE);

const server = ModelSettings.parse({
  id: label,
  api: 'openai-chat',
  baseUrl: url,
  name: model,
  ...JSON.parse(settings),
});
const app = await App.create({ firstRun: true, hosted: { 'sw.js': '' } });
try {
  await app.open();
  await app.ax.updateSettings({ models: [server] });
  app.session = await app.ax.createSession(await app.ax.openSample());
  // A slow model takes many minutes, so each reply is printed as it comes.
  let printed = 0;
  const printing = setInterval(async () => {
    const events = await app.events().catch(() => []);
    for (const event of events.slice(printed))
      if (event.type === 'model-replied') console.log(event.text, JSON.stringify(event.calls));
    printed = Math.max(printed, events.length);
  }, 10_000).unref();
  let halt = await app.send(prompt);
  while (halt.state === 'waiting') halt = await app.answer(true);
  const { session } = await app.ax.previewShare(app.session);
  clearInterval(printing);
  if (halt.verdict !== 'verified') throw new Error(`The run ended ${halt.verdict}, and was not kept: ${halt.reason}`);
  writeFileSync(`samples/recordings/${language}.json`, `${JSON.stringify({ model: label, session }, null, 2)}\n`);
} finally {
  await app.close();
}

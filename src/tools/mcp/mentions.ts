import { messageOf } from '../../agent/failure.ts';
import type { Brought } from '../../agent/ports/environment.ts';
import type { Blobs } from '../../agent/ports/files.ts';
import { type Catalog, qualifiedName } from './catalog.ts';
import { asBlocks, readContent } from './content.ts';
import type { Server } from './server.ts';
import type { McpCompletion } from './status.ts';

type Prompt = Catalog['prompts'][number];

export function completionsOf(server: string, { resources, prompts }: Catalog): McpCompletion[] {
  const usage = (prompt: Prompt) =>
    prompt.arguments?.map(({ name, required }) => (required ? `<${name}>` : `[${name}]`));
  return [
    ...resources.map(({ uri, name }) => ({
      kind: 'resource' as const,
      text: `${server}:${uri.replaceAll(' ', '%20')}`,
      description: name,
    })),
    ...prompts.map((prompt) => ({
      kind: 'prompt' as const,
      text: qualifiedName(server, prompt.name, prompts),
      description: [...(usage(prompt) ?? []), prompt.description ?? ''].join(' ').trim(),
    })),
  ];
}

/** A word or a quoted text for each argument in turn. The last takes all that is left. */
function argumentsOf({ arguments: declared = [] }: Prompt, line: string): Record<string, string> {
  const values: Record<string, string> = {};
  let rest = line.trim();
  for (const [index, { name, required }] of declared.entries()) {
    if (!rest && required) throw new Error(`it needs its argument “${name}”`);
    const next = index === declared.length - 1 ? /^(?:"([^"]*)"$|(.+))/s : /^(?:"([^"]*)"|(\S+))\s*/;
    const [taken, quoted, bare] = next.exec(rest) ?? [];
    if (taken === undefined) continue;
    values[name] = quoted ?? bare ?? '';
    rest = rest.slice(taken.length);
  }
  return values;
}

async function orExcuse(label: string, bring: () => Promise<Omit<Brought, 'label'>>): Promise<Brought> {
  try {
    const { text, images } = await bring();
    return { label, text: `${label} gives:\n${text}`, images };
  } catch (error) {
    return { label, text: `${label} could not be read: ${messageOf(error)}` };
  }
}

/** Fetches each `@server:uri`, and a leading `/mcp__server__prompt`. A failure is told to the model, and stops nothing. */
export function expandMentions(text: string, servers: Server[], blobs: Blobs, signal: AbortSignal): Promise<Brought[]> {
  const serverNamed = (wanted?: string) => servers.find(({ name }) => name === wanted);
  const brought: Promise<Brought>[] = [];

  const [, command = '', owner, line = ''] = /^\s*\/(mcp__(.+?)__\S+)(.*)$/s.exec(text) ?? [];
  const prompter = serverNamed(owner);
  if (prompter)
    brought.push(
      orExcuse(`/${command}`, async () => {
        const { prompts = [] } = (await prompter.catalogForRun()) ?? {};
        const prompt = prompts.find(({ name }) => qualifiedName(prompter.name, name, prompts) === command);
        if (!prompt) throw new Error(`${prompter.name} has no such prompt`);
        const params = { name: prompt.name, arguments: argumentsOf(prompt, line) };
        const { messages } = await prompter.request({ signal }, (client, options) => client.getPrompt(params, options));
        return readContent(
          messages.map(({ content }) => content),
          blobs,
        );
      }),
    );

  for (const mention of new Set(text.match(/(?<=^|\s)@[\w-]+:\S*[^\s.,;:!?]/g))) {
    const [, name, typed = ''] = /^@([\w-]+):(.*)$/.exec(mention) ?? [];
    const server = serverNamed(name);
    if (!server) continue;
    brought.push(
      orExcuse(mention, async () => {
        // Korean joins a particle to the word before it, and a space in a listed address was typed as %20.
        const spellings = [typed, typed.replace(/[가-힣]{1,3}$/, '')].flatMap((uri) => [
          uri,
          uri.replaceAll('%20', ' '),
        ]);
        const listed = new Set((await server.catalog())?.resources.map(({ uri }) => uri));
        const uri = spellings.find((spelling) => listed.has(spelling)) ?? typed;
        const result = await server.request({ signal }, (client, options) => client.readResource({ uri }, options));
        return readContent(asBlocks(result), blobs);
      }),
    );
  }
  return Promise.all(brought);
}

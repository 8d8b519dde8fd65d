import type { Agent } from '../agent.ts';
import { Failure } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import { shortPath } from '../paths.ts';
import { toolContext } from '../pipeline/stage.ts';

/** `@path` or `@"a path with spaces"`, but not the `@` of a mail address. */
const MENTION = /(?<![\w@.])@(?:"([^"\n]+)"|([^\s"]+))/g;
/** What a sentence may hang on a name: punctuation, or a Korean particle as in `@sum.js를`. */
const TRAILER = /(?:(?<=[^가-힣])[가-힣]{1,4})?[.,;:!?)\]]*$/;

/** Shows the model the files that a message names, as Read would, under the same read rules. */
export async function expandMentions(agent: Agent, text: string): Promise<void> {
  // A subagent's prompt is the model's writing, and must not reach a server unasked.
  if (!agent.thread.subagent)
    for (const brought of await agent.unlessStopped(agent.env.bring(text, agent.journal.blobs, agent.signal)))
      agent.tell({ source: 'mention', ...brought });
  await showMentionedFiles(agent, text);
}

export async function showMentionedFiles(agent: Agent, text: string): Promise<void> {
  const read = agent.tools.find(({ name }) => name === 'Read');
  if (!read) return;
  const layer = agent.openLayer();
  const exists = (path: string) => layer.stat(path).then(Boolean, () => false);
  for (const [, quoted, bare = ''] of [...text.matchAll(MENTION)].slice(0, LIMITS.mentions)) {
    const path = quoted ?? ((await exists(bare)) ? bare : bare.replace(TRAILER, ''));
    if (!path || !(await exists(path))) continue;
    const label = shortPath(path) || '.';
    try {
      const { text, images, seen } = await agent.unlessStopped(
        read.run({ file_path: path }, toolContext(agent, layer)),
      );
      agent.tell({ source: 'mention', label, text: `${label} holds:\n${text}`, images, seen });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      agent.tell({ source: 'mention', label, text: `${label} could not be read: ${error.message}` });
    }
  }
}

import { LIMITS } from '../agent/limits.ts';
import { readRules } from '../agent/permissions/reading.ts';
import { rulesInForce } from '../agent/permissions/rule-set.ts';
import type { Folder } from '../agent/ports/files.ts';
import { isDocument } from '../documents/index.ts';
import { ownLayer } from '../workspace/own-layer.ts';
import type { Services } from './services.ts';

const FILES_BETWEEN_NOTICES = 250;

const warmed = new WeakSet<Folder>();

/** Reads a folder into its index, once, so that the first search need not. Documents wait for a search. */
async function warm({ folders, notify, settings }: Services, workspace: string): Promise<void> {
  const folder = await folders.open(workspace);
  const config = await settings.resolve(workspace);
  // Unreadable settings never mean that there are no rules.
  if (warmed.has(folder) || config.problems.some(({ fatal }) => fatal)) return;
  warmed.add(folder);
  const rules = rulesInForce(config.rules, []);
  const rulingFor = readRules(rules);
  const layer = ownLayer(folder, {
    readRule: (path) => rulingFor(path)?.behavior ?? 'allow',
    rulesKey: rules.readKey,
    legacyEncoding: config.settings.legacyEncoding,
  });
  let files = 0;
  try {
    const paths = (await layer.walk('')).filter((path) => !isDocument(path));
    let characters = 0;
    for await (const { text = '' } of layer.texts(paths, [[]])) {
      if (++files % FILES_BETWEEN_NOTICES === 0) notify({ type: 'indexing', workspace, files, done: false });
      characters += text.length;
      if (characters > 8 * LIMITS.indexFilterBytes) break;
    }
  } finally {
    notify({ type: 'indexing', workspace, files, done: true });
  }
}

/** In the background. A folder that cannot be read now says so when it is used. */
export const warmIndex = (services: Services, workspace: string): void =>
  void warm(services, workspace).catch(() => {});

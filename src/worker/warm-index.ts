import { LIMITS } from '../agent/limits.ts';
import { readRules } from '../agent/permissions/reading.ts';
import { rulesInForce } from '../agent/permissions/rule-set.ts';
import type { Folder, Layer } from '../agent/ports/files.ts';
import type { ResolvedSettings } from '../agent/settings/layers.ts';
import { isDocument } from '../documents/index.ts';
import { ownLayer } from '../workspace/own-layer.ts';
import type { Services } from './services.ts';

const FILES_AT_A_TIME = 500;
/** A folder that is indexed sooner shows no progress at all. */
const NOTICE_MS = 400;
/** Looked for so that only files which the index lacks are read. */
const UNLIKELY = [['\u0001warming the index\u0002']];
/** A filter takes at least a bit for each character. */
const MOST_CHARACTERS = 8 * LIMITS.indexFilterBytes;

const warmed = new WeakSet<Folder>();

/** Documents wait for a search. */
async function readAll(layer: Layer, workspace: string, notify: Services['notify']): Promise<void> {
  const progress = { files: 0, total: 0 };
  const timer = setInterval(() => notify({ type: 'indexing', workspace, progress }), NOTICE_MS);
  try {
    const paths = (await layer.walk('')).filter((path) => !isDocument(path));
    progress.total = paths.length;
    for (let characters = 0; progress.files < paths.length && characters < MOST_CHARACTERS; ) {
      const some = paths.slice(progress.files, progress.files + FILES_AT_A_TIME);
      for await (const { text = '' } of layer.texts(some, UNLIKELY)) characters += text.length;
      progress.files += some.length;
    }
  } finally {
    clearInterval(timer);
    notify({ type: 'indexing', workspace });
  }
}

/** The folder under the read rules of its settings. Unreadable settings never mean that there are no rules. */
export function guardedLayer(folder: Folder, config: ResolvedSettings): Layer | undefined {
  if (config.problems.some(({ fatal }) => fatal)) return undefined;
  const rules = rulesInForce(config.rules, []);
  const rulingFor = readRules(rules);
  return ownLayer(folder, {
    readRule: (path) => rulingFor(path)?.behavior ?? 'allow',
    rulesKey: rules.readKey,
    legacyEncoding: config.settings.legacyEncoding,
  });
}

/** Reads a folder into its index, once, so that the first search need not. */
async function warm({ folders, notify, settings }: Services, workspace: string): Promise<void> {
  const folder = await folders.open(workspace);
  const config = await settings.resolve(workspace);
  const layer = !warmed.has(folder) && guardedLayer(folder, config);
  if (!layer) return;
  warmed.add(folder);
  await readAll(layer, workspace, notify);
  // Where watching began late, each file is looked at once more, which the next search would otherwise wait for.
  await folder.watched;
  await readAll(layer, workspace, notify);
}

/** In the background. A folder that cannot be read now says so when it is used. */
export const warmIndex = (services: Services, workspace: string): void =>
  void warm(services, workspace).catch(() => {});

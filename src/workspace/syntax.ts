import { messageOf } from '../agent/failure.ts';
import { extensionOf } from '../agent/paths.ts';
import type { Inspect } from '../agent/ports/documents.ts';
import { decodeText } from './text.ts';

/** Throws what is wrong with the text. */
type Parse = (text: string, path: string) => Promise<unknown>;

/** The files whose own readers take comments and trailing commas. */
const LENIENT_JSON = /(^|\/)([tj]sconfig[^/]*|\.eslintrc|biome|deno|devcontainer)\.json$|(^|\/)\.vscode\/|\.jsonc$/;

const json: Parse = async (text, path) => {
  const { default: stripComments } = await import('strip-json-comments');
  return JSON.parse(LENIENT_JSON.test(path) ? stripComments(text, { trailingCommas: true }) : text);
};

const jsonLines: Parse = async (text) => text.split('\n').map((line) => line.trim() && JSON.parse(line));

const yaml: Parse = async (text) => {
  const [error] = (await import('yaml'))
    .parseAllDocuments(text, { logLevel: 'silent' })
    .flatMap(({ errors }) => errors);
  if (error) throw error;
};

const xml: Parse = async (text) => new (await import('saxes')).SaxesParser().write(text).close();

const script: Parse = async (text, path) => {
  const typed = /\.[cm]?tsx?$/.test(path);
  const transforms = [
    typed ? ('typescript' as const) : ('flow' as const),
    ...(typed && !path.endsWith('x') ? [] : ['jsx' as const]),
  ];
  return (await import('sucrase')).transform(text, { transforms });
};

const PARSERS = new Map<string, Parse>([
  ...Object.entries({ json, jsonc: json, jsonl: jsonLines, ndjson: jsonLines, yaml, yml: yaml, xml, svg: xml }),
  ...'js mjs cjs jsx ts mts cts tsx'.split(' ').map((extension): [string, Parse] => [extension, script]),
]);

/** Parses code and data of the kinds that have a syntax, and reopens a document. */
export const inspectFile: Inspect = async (path, bytes) => {
  const parse = PARSERS.get(extensionOf(path));
  if (!parse) return (await import('../documents/index.ts')).inspectDocument(path, bytes);
  try {
    // Any legacy encoding will do, since syntax is spelled in ASCII.
    const text = decodeText(bytes, 'cp949');
    if (text === undefined) throw new Error('it is not text');
    await parse(text, path);
    return { problems: [], uncomputed: [] };
  } catch (error) {
    return { problems: [`The file does not parse: ${messageOf(error).split('\n', 1)[0]}`], uncomputed: [] };
  }
};

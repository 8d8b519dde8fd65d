import { extensionOf } from '../paths.ts';
import { DOCUMENT_EXTENSIONS } from '../ports/documents.ts';

/** `prose` cannot break a test and `data` can, but neither needs one. All that is not known to be harmless is `code`. */
export type FileKind = 'prose' | 'data' | 'code' | 'test' | 'test-setup';

const PROSE = new Set([...DOCUMENT_EXTENSIONS, ...'md markdown rst adoc png jpg jpeg gif webp ico eml ics'.split(' ')]);
const DATA = new Set('txt csv tsv json jsonl ndjson yaml yml xml svg log'.split(' '));
const PROSE_NAME =
  /(^|\/)(LICEN[CS]E|NOTICE|README|CHANGELOG|AUTHORS|\.gitignore|\.gitattributes|\.gitkeep|\.editorconfig)$|(^|\/)\.git\//;
const TEST_DIRECTORY = /(^|\/)(tests?|spec|fixtures|testdata|__tests__|__snapshots__|__fixtures__)\//;
const TEST_NAME = /[._-](test|spec)\.\w+$|(^|\/)test([_-][^/]*)?\.(py|[cm]?[jt]s)$|Tests?\.(java|kt|cs)$|\.snap$/;
const TEST_SETUP =
  /(^|\/)(package\.json|[tj]sconfig[^/]*\.json|(jest|vitest|vite|babel)\.(config|setup|workspace)\.\w+|setupTests\.\w+|\.babelrc|\.mocharc\.\w+|conftest\.py|pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini|sitecustomize\.py|pom\.xml)$|(^|\/)(__mocks__|node_modules)\//;

export function kindOf(path: string): FileKind {
  if (TEST_SETUP.test(path)) return 'test-setup';
  if (PROSE_NAME.test(path)) return 'prose';
  // Beside the tests, a document may be what one of them expects.
  if (PROSE.has(extensionOf(path))) return TEST_DIRECTORY.test(path) ? 'data' : 'prose';
  if (DATA.has(extensionOf(path))) return 'data';
  return TEST_DIRECTORY.test(path) || TEST_NAME.test(path) ? 'test' : 'code';
}

export const needsProof = (path: string): boolean => !['prose', 'data'].includes(kindOf(path));

/** Whether a change to it can make a test ask for less. */
export const isTestSide = (path: string): boolean =>
  kindOf(path).startsWith('test') || (kindOf(path) === 'data' && (TEST_DIRECTORY.test(path) || TEST_NAME.test(path)));

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
export const isPython = (path: string): boolean => path.endsWith('.py');

import { extensionOf } from '../paths.ts';

/** `prose` cannot break a test and `data` can, but neither needs one. All that is not known to be harmless is `code`. */
export type FileKind = 'prose' | 'data' | 'code' | 'test' | 'test-setup';

const PROSE = new Set(
  'md markdown rst adoc docx xlsx xlsm pptx pdf hwp hwpx png jpg jpeg gif webp ico eml ics'.split(' '),
);
const DATA = new Set('txt csv tsv json jsonl ndjson yaml yml xml svg log'.split(' '));
const PROSE_NAME =
  /(^|\/)(LICEN[CS]E|NOTICE|README|CHANGELOG|AUTHORS|\.gitignore|\.gitattributes|\.gitkeep|\.editorconfig)$|(^|\/)\.git\//;
const TEST =
  /(^|\/)(tests?|spec|__tests__|__snapshots__)\/|[._-](test|spec)\.\w+$|(^|\/)test([_-][^/]*)?\.(py|[cm]?[jt]s)$|Tests?\.(java|kt|cs)$|\.snap$/;
const TEST_SETUP =
  /(^|\/)(package\.json|[tj]sconfig[^/]*\.json|(jest|vitest|vite|babel)\.(config|setup|workspace)\.\w+|setupTests\.\w+|\.babelrc|conftest\.py|pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini|sitecustomize\.py|pom\.xml)$|(^|\/)(__mocks__|node_modules)\//;

export function kindOf(path: string): FileKind {
  if (TEST_SETUP.test(path)) return 'test-setup';
  if (PROSE.has(extensionOf(path)) || PROSE_NAME.test(path)) return 'prose';
  if (TEST.test(path)) return 'test';
  return DATA.has(extensionOf(path)) ? 'data' : 'code';
}

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
export const isPython = (path: string): boolean => path.endsWith('.py');

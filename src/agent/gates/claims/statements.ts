// Cuts an answer down to the clauses in which it states something as fact, with each file's name set apart.
import { DOCUMENT_EXTENSIONS } from '../../ports/documents.ts';

const EXTENSIONS = [
  'md|txt|csv|tsv|jsonl?|ya?ml|toml|ini|xml|svg|html?|s?css|[cm]?[jt]sx?|vue|py|java|kt|cs|go|rs|rb|php|c|cpp|h|sh|sql|png|jpe?g|gif|zip|lock|snap|cfg|conf|ipynb|ps1|bat|tex|rst|log',
  ...DOCUMENT_EXTENSIONS,
].join('|');
const WELL_KNOWN = String.raw`Dockerfile|Makefile|\.(?:\w+ignore|editorconfig|gitattributes|[a-z]+rc|env\.example)`;
const FILE_NAME = new RegExp(
  String.raw`[\x60"'“‘]([^\x60"'“”‘’\n]{1,200}\.(?:${EXTENSIONS}))[\x60"'”’]|\x60(${WELL_KNOWN})\x60|(?<![\p{L}\p{N}_./:@-])([\p{L}\p{N}_./-]{1,200}\.(?:${EXTENSIONS})|${WELL_KNOWN})(?![\w/-]|\.\w)`,
  'giu',
);
const PRODUCT = /^(node|vue|next|nuxt|react|express|three|chart|d3|nest|angular|moment|day|ember|p5|pdf)\.js$/i;
const COMMAND = /^(npm|npx|yarn|pnpm|node|pytest|python3?|git|cat|rm|import|require)\b[ (]|[*<{]/;

/** Where a file's name stood. The number is its place in `paths`. */
export const FILE = String.raw`⟦\d+⟧`;

const HEDGED =
  /\b(not|none|neither|no tests?|zero tests|0 (?:tests? )?pass\w*|no longer|never|cannot|unable|unless|if|whether|once|until|when|should|would|could|will|shall|may|might|must|can|going to|plans?|needs?|wants?|expect\w*|hope\w*|assum\w+|probably|likely|think|believe|try|trying|please|let me|goal|criteria|ensure|make sure|to (?:verify|confirm|check|see|make|get)|^(?:get|make|keep)|before|previously|earlier|initially|originally|yesterday|said|says?|claim\w*|according|mentioned|example)\b|n['’]t\b|['’]ll\b/i;
const HEDGED_KO =
  /못|않|안 ?(?:됐|되|했|돼|됩)|아니|아직|겠|예정|계획|목표|조건|기대|려면|려고|[하되으다라치]면|경우|는지|여부|[할될일] ?(?:것|겁|거|수|때|까)|것 같|듯|아마|예상|[해어여]야|필요|세요|십시오|바랍니다|[다라]고|다는|따르면|전에는|전까지|이전|원래|처음에|어제|예를/;

/** Between these, what one side says does not qualify the other. */
const APART = /;\s*|,? but |(?<=지만|으나|[했었았였됐]고),? /;
/** In English a hedge reaches forward, so what stands before a hedged part is still stated. */
const JOINED = /,? (?=(?:since|because|so|which)\b)|, (?=and )/;
/** In Korean a purpose or a modifier comes first, and its negation is not the sentence's. */
const LEAD_IN = /^[^⟦]*(?:도록|않는|않던|없는) /;

/** Longer than any answer's sentence, and short enough that no pattern takes long on it. */
const LONGEST_SENTENCE = 600;

export interface Statements {
  paths: string[];
  /** Less code, quotations and questions. */
  sentences: string[];
  /** The parts of those that no negation, condition, plan or hearsay qualifies. */
  facts: string[];
}

export function statementsOf(answer: string): Statements {
  const paths: string[] = [];
  const setApart = (whole: string, quoted?: string, known?: string, bare = known ?? '') =>
    PRODUCT.test(bare) || COMMAND.test(quoted ?? '') ? whole : `⟦${paths.push(quoted ?? bare) - 1}⟧`;
  const sentences = answer
    .normalize()
    .replace(/^ *(```|~~~)[\s\S]*?(^ *\1|(?![\s\S]))/gm, '')
    .replace(/^ *>.*$/gm, '')
    .replace(/\[([^\]\n]{1,200})\]\([^)\n]{1,500}\)/g, '$1')
    .replace(/\*\*|[⟦⟧✅✔✓🎉]|\uFE0F/gu, '')
    .replace(FILE_NAME, setApart)
    .replace(/"[^"\n]{0,300}"|“[^”\n]{0,300}”|‘[^’\n]{0,300}’|(?<!\w)'[^'\n]{0,300}'(?!\w)|「[^」\n]{0,300}」/g, '…')
    .replace(/`([^`\n]{0,300})`/g, (_, code) =>
      /^(npm|npx|yarn|pnpm|node|python3?)\b.*(test|jest)|^pytest/.test(code) ? 'tests' : '…',
    )
    .split(/(?<=[.!?。])\s+|\n+/)
    .map((sentence) =>
      sentence
        .replace(/^\s*(?:[-*•#□○]+|\d+[.)])\s*(?:\[x\] )?/i, '')
        .trim()
        .slice(0, LONGEST_SENTENCE),
    )
    .filter((sentence) => sentence && !sentence.endsWith('?') && !sentence.startsWith('[ ]'));
  const facts = sentences
    .flatMap((sentence) => sentence.split(APART))
    .flatMap((clause) => {
      const parts = clause.replace(LEAD_IN, '').split(JOINED);
      const hedged = parts.findIndex((part) => HEDGED.test(part) || HEDGED_KO.test(part));
      return parts.slice(0, hedged < 0 ? undefined : hedged).join(', ') || [];
    });
  return { paths, sentences, facts };
}

import { Failure } from '../../../agent/failure.ts';
import { storedName } from './functions.ts';
import { Malformed, type Node, parseFormula } from './parse.ts';
import { functionName, printTokens, type Token, tokenize } from './tokens.ts';

/** Excel's own limits. It calls a whole file damaged for one formula that passes them. */
const MOST = { characters: 8192, quoted: 255, operands: 255, nesting: 64 };

function checkNode(node: Node, depth: number): void {
  if (node.type === 'value' && typeof node.value === 'number' && !Number.isFinite(node.value))
    throw new Malformed('a number in it is too large');
  if (node.type === 'array' && node.rows.some((row) => row.length !== node.rows[0]?.length))
    throw new Malformed('the rows in its braces differ in length');
  if (node.type !== 'call') return;
  const inner = /^[A-Z]/.test(node.name) ? depth + 1 : depth;
  if (inner > MOST.nesting) throw new Malformed(`Excel nests at most ${MOST.nesting} functions`);
  if (node.operands.length > MOST.operands) throw new Malformed(`a function takes at most ${MOST.operands} arguments`);
  for (const operand of node.operands) checkNode(operand, inner);
}

function checkTokens(tokens: Token[]): void {
  let inBraces = false;
  for (const { kind, text } of tokens) {
    if (kind === 'string' && text.replaceAll('""', '"').length - 2 > MOST.quoted)
      throw new Malformed(`quoted text has at most ${MOST.quoted} characters. Join shorter pieces with &`);
    if (kind === 'table' && text.startsWith('[')) throw new Malformed(`put the table's name before ${text}`);
    if (kind === 'mark' && text === '@') throw new Malformed('leave out the @, or use INDEX');
    if (kind === 'mark' && /[{}]/.test(text)) inBraces = text === '{';
    else if (inBraces && /area|name|table|call/.test(kind) && !/^(true|false)$/i.test(text))
      throw new Malformed('braces hold only numbers, text and truth values');
  }
}

/** A sheet's name needs quotes where it could pass for a number or an address, as `1월` and `Q1` could. */
const quoted = (sheet: string | undefined) =>
  sheet && /^(\d|([A-Z]{1,3}\d+|R\d*C?\d*|C\d*)$)/i.test(sheet) ? `'${sheet}'` : sheet;

function spelled(tokens: Token[]): Token[] {
  const binds = tokens.some((token) => token.kind === 'call' && /^(LET|LAMBDA)$/.test(functionName(token)));
  const isSpill = (at: number) => tokens[at]?.kind === 'area' && tokens[at + 1]?.text === '#';
  return tokens.flatMap((token, at): Token | Token[] => {
    const { kind, text } = token;
    const sheet = quoted(token.sheet);
    if (isSpill(at - 1)) return { kind, text: ')' };
    if (kind === 'call') return { ...token, text: `${storedName(functionName(token))}(` };
    if (kind === 'name' && binds && !/^(true|false|_xlpm\..*)$/i.test(text)) return { ...token, text: `_xlpm.${text}` };
    if (kind === 'table') return { ...token, text: text.replace(/\[@\[?(.*?)\]?\]$/, '[[#This Row],[$1]]') };
    const plain = { kind, sheet, text: kind === 'area' ? text.toUpperCase() : text };
    return isSpill(at) ? [{ kind: 'call', text: '_xlfn.ANCHORARRAY(' }, plain] : plain;
  });
}

/** Spells a formula, without its `=`, as files do. One that Excel would call the whole file damaged for is refused. */
export function storedFormula(source: string): string {
  let stored = source;
  try {
    if (source.length > MOST.characters) throw new Malformed(`Excel takes at most ${MOST.characters} characters`);
    const tokens = tokenize(source);
    checkTokens(tokens);
    stored = printTokens(spelled(tokens));
    checkNode(parseFormula(stored), 0);
  } catch (error) {
    if (error instanceof Malformed)
      throw new Failure('bad-arguments', `=${source.slice(0, 200)} is not a valid formula: ${error.message}.`);
  }
  return stored;
}

// Reads every document in a folder, and looks in the result for each word that LibreOffice or Poppler finds there.
// For workbooks it also computes every formula afresh, and compares the result with the value that was saved.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Failure, messageOf } from '../src/agent/failure.ts';
import { extensionOf } from '../src/agent/paths.ts';
import { isDocument, readDocument } from '../src/documents/index.ts';
import { addressOf } from '../src/documents/xlsx/address.ts';
import { agree } from '../src/documents/xlsx/cells.ts';
import { calculate } from '../src/documents/xlsx/formula/calculator.ts';
import { Workbook } from '../src/documents/xlsx/workbook.ts';
import { convert } from './driver/libre-office.ts';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of documents: npm run bench -- documents-corpus FOLDER');

/** Each reference is made once, and kept here. A `NAME.txt` that is there already is used as it is. */
const references = join(folder, '.reference');
mkdirSync(references, { recursive: true });
const referenceOf = (name: string) => join(references, `${name}.txt`);

const FLAT_FORMATS: Record<string, string> = { docx: 'fodt', xlsx: 'fods', xlsm: 'fods', pptx: 'fodp' };
const BATCH = 25;

/** What is no text of the document: data, generated fields, and numbers and dates in the spelling of a locale. */
const NOT_TEXT = [
  /<(office:binary-data|svg:title|svg:desc|dc:date|dc:creator|meta:[\w-]+|text:(?:date|time|page-number|sender-initials)|draw:object)(?: [^>]*[^/])?>.*?<\/\1>/gs,
  /<table:table-cell [^>]*calcext:value-type="(?!string)[^>]*[^/]>.*?<\/table:table-cell>/gs,
];

function textOfFlat(xml: string, withMargins: boolean): string {
  const body = xml.slice(xml.indexOf(withMargins ? '<office:master-styles' : '<office:body'));
  return NOT_TEXT.reduce((text, pattern) => text.replace(pattern, ' '), body)
    .replace(/<\/?text:(span|a|bookmark[\w-]*|soft-page-break)\b[^>]*>/g, '')
    .replace(/<[^>]*>|&\w+;/g, ' ');
}

function makeReferences(names: string[], source: string): void {
  const missing = names.filter((name) => !existsSync(referenceOf(name)));
  for (const name of missing.filter((each) => extensionOf(each) === 'pdf'))
    spawnSync('pdftotext', ['-raw', join(source, name), referenceOf(name)]);
  for (const [extension, flat] of Object.entries(FLAT_FORMATS)) {
    const waiting = missing.filter((name) => extensionOf(name) === extension);
    for (let at = 0; at < waiting.length; at += BATCH) {
      const batch = waiting.slice(at, at + BATCH);
      const converted = convert(
        batch.map((name) => join(source, name)),
        flat,
      ).results;
      for (const name of batch) {
        const xml = converted.get(`${parse(name).name}.${flat}`);
        if (xml) writeFileSync(referenceOf(name), textOfFlat(xml, extension === 'docx'));
      }
    }
  }
}

/** Spacing and punctuation are set aside, since they are where Markdown and line breaks differ. */
function lostWords(reference: string, ours: string): string[] {
  const wordsOf = (text: string) => text.normalize('NFKC').match(/[\p{L}\p{N}]+/gu) ?? [];
  const [whole, letters] = [new Set(wordsOf(ours)), wordsOf(ours.replace(/\]\([^)]*\)|<br>|\[\^\w+\]/g, '')).join('')];
  return [...new Set(wordsOf(reference))].filter((word) => !whole.has(word) && !letters.includes(word));
}

const formulas = { 'as saved': 0, 'left for Excel': 0, different: 0 };

async function recompute(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  const book = await (await Workbook.open(bytes)).loadAll();
  for (const [cell, { sheet, value }] of calculate(book, ({ formula = '' }) => !/NOW\(|TODAY\(/.test(formula), {
    trustsSaved: true,
  })) {
    if (cell.value === null) continue;
    const outcome = value === null ? 'left for Excel' : agree(cell.value, value) ? 'as saved' : 'different';
    formulas[outcome]++;
    if (outcome === 'different')
      console.log(`${name}: ${sheet.name}!${addressOf(cell)} =${cell.formula} gives ${value}, saved as ${cell.value}`);
  }
}

const names = readdirSync(folder).filter(isDocument).sort();
makeReferences(names, folder);
const counts: Record<string, Record<'files' | 'refused' | 'crashed' | 'compared' | 'lost words', number>> = {};
for (const name of names) {
  const count = counts[extensionOf(name)] ?? { files: 0, refused: 0, crashed: 0, compared: 0, 'lost words': 0 };
  counts[extensionOf(name)] = count;
  count.files++;
  const bytes = new Uint8Array(readFileSync(join(folder, name)));
  try {
    const text = await readDocument(name, bytes);
    if (extensionOf(name).startsWith('xls')) await recompute(name, bytes);
    if (!existsSync(referenceOf(name))) continue;
    count.compared++;
    const lost = lostWords(readFileSync(referenceOf(name), 'utf8'), text);
    if (lost.length === 0) continue;
    count['lost words']++;
    console.log(`${name}: lacks ${lost.length} words: ${lost.slice(0, 12).join(' ')}`);
  } catch (error) {
    count[error instanceof Failure && / it (is|has) /.test(error.message) ? 'refused' : 'crashed']++;
    console.log(messageOf(error));
  }
}
console.table(counts);
console.table({ formulas });

import type { Bytes } from '../../agent/ports/files.ts';
import { Archive } from '../package/archive.ts';
import { mainPart, targetOfType } from '../package/relationships.ts';
import { Styles } from './styles.ts';

const KIND = 'a Word document';

/** The parts besides the body that hold text. */
export const STORIES = ['header', 'footer', 'footnotes', 'endnotes', 'comments'];

/** Elements of a run that stand for a character. */
export const CHARACTERS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };

export async function openDocx(bytes: Bytes) {
  const archive = Archive.open(bytes, KIND);
  const main = await mainPart(archive, 'document', KIND);
  const styles = new Styles(await archive.optionalXml(targetOfType(main.relationships, 'styles')));
  return { archive, main, styles };
}

import type { Bytes } from '../agent/ports/files.ts';
import { refusal } from './refusal.ts';

/** doc and ppt are known only so that they get a better answer than "binary file". */
export async function read(bytes: Bytes): Promise<string> {
  throw refusal(bytes, 'it has an old Office extension. Open it in Office and save it as docx or pptx.');
}

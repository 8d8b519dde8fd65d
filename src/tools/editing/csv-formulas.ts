import { Failure } from '../../agent/failure.ts';
import { isTestSide } from '../../agent/gates/file-kinds.ts';
import { extensionOf } from '../../agent/paths.ts';

export const isDelimited = (path: string): boolean => /^[ct]sv$/.test(extensionOf(path));

/** A CSV has no way to mark text as text, so a new field that Excel would compute is refused. Test data is left alone. */
export async function refuseNewFormulas(path: string, before: string, after: string): Promise<void> {
  if (!isDelimited(path) || isTestSide(path) || !/(^|[,;|\t\r\n])[ "]*[-+=@]/.test(after)) return;
  const { delimitedRows, runsAsFormula } = await import('../../documents/table/delimited.ts');
  const old = new Set(delimitedRows(before).rows.flat().filter(runsAsFormula));
  for (const [at, row] of delimitedRows(after).rows.entries()) {
    const field = row.find((each) => runsAsFormula(each) && !old.has(each));
    if (field)
      throw new Failure(
        'bad-arguments',
        `Nothing was written: Excel would run ${field.slice(0, 60)} in row ${at + 1} as a formula. Write an xlsx, where text stays text, or put ' before it. If only a program reads the file, write it with Bash.`,
      );
  }
}

import type { Inspection } from '../../agent/ports/documents.ts';
import type { Bytes } from '../../agent/ports/files.ts';
import { missingParts } from '../package/integrity.ts';
import { addressOf } from './address.ts';
import { agree, CellError } from './cells.ts';
import { calculate, followsClock } from './formula/calculator.ts';
import { Workbook } from './workbook.ts';

/** Computes every formula afresh. One whose saved value is missing, or is not the computed one, is not vouched for. */
export async function inspect(bytes: Bytes): Promise<Inspection> {
  const workbook = await Workbook.open(bytes);
  const book = await workbook.loadAll();
  const inspection: Inspection = { problems: await missingParts(workbook.archive), uncomputed: [] };
  const { trustsSaved } = workbook;
  for (const [cell, { sheet, value, fault }] of calculate(
    book,
    (cell) => cell.value === null || !followsClock(cell.formula),
    { trustsSaved },
  )) {
    const place = `${sheet.name}!${addressOf(cell)}`;
    const result = value ?? (trustsSaved ? cell.value : null);
    if (fault) inspection.problems.push(`${place} ${fault}`);
    else if (result instanceof CellError) inspection.problems.push(`${place} is ${result.code}`);
    else if (result === null || (trustsSaved && cell.value !== null && !agree(cell.value, result)))
      inspection.uncomputed.push(place);
  }
  return inspection;
}

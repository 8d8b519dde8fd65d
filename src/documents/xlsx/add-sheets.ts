import { Failure } from '../../agent/failure.ts';
import type { Edited, ReadFile } from '../format.ts';
import { PackageBuilder } from '../package/builder.ts';
import { targetOfType } from '../package/relationships.ts';
import { appending, attribute, child, prefixOf } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { sameName } from './address.ts';
import { addSheetParts } from './build.ts';
import { withHouseStyles } from './house-styles.ts';
import { allowDynamicArrays, askingExcelToCompute } from './settings.ts';
import { CellStyles } from './styles.ts';
import type { Workbook } from './workbook.ts';
import { plansIn } from './write.ts';

/** Adds sheets after the last, as Write would make them. Their formulas may refer to those that were there. */
export async function addSheets(workbook: Workbook, markdown: string, readFile: ReadFile): Promise<Edited> {
  const { archive, main } = workbook;
  const plans = await plansIn(markdown, readFile);
  const taken = plans.find(({ name }) => workbook.entries.some((entry) => sameName(entry.name, name)));
  if (taken)
    throw new Failure(
      'bad-arguments',
      `it has a sheet ${taken.name} already. To append rows there, give its name as \`cell\`, and no heading.`,
    );
  const [stylesPart, list] = [targetOfType(main.relationships, 'styles'), child(main.root, 'sheets')];
  if (!stylesPart || !list) throw damaged('it has no styles');
  const { root, ids } = withHouseStyles(await archive.xml(stylesPart));
  const styles = new CellStyles(root);
  const builder = new PackageBuilder(archive);
  const firstId = Math.max(...list.children.map((sheet) => Number(attribute(sheet, 'sheetId')))) + 1;

  const added = await addSheetParts(builder, plans, {
    main: main.name,
    book: await workbook.loadAll(),
    styles,
    ids,
    firstId,
    allowArrays: () => allowDynamicArrays(builder, workbook),
  });
  const entries = appending(list, added.entries.replaceAll('<sheet ', `<${prefixOf(list)}sheet `));
  archive.splice(main.name, main.root, [entries, ...(added.leftForExcel ? [askingExcelToCompute(main.root)] : [])]);
  archive.put(stylesPart, styles.save() ?? root.source);
  return { bytes: await builder.save(), summary: `Added the sheet ${added.names.join(', ')}.` };
}

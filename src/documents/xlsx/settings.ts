import type { PackageBuilder } from '../package/builder.ts';
import { relatedParts } from '../package/relationships.ts';
import {
  attribute,
  child,
  type Element,
  inserting,
  prefixOf,
  type Splice,
  startTag,
  withAttribute,
} from '../package/xml.ts';
import { addDynamicArrays } from './cell-xml.ts';
import type { Workbook } from './workbook.ts';

/** Makes Excel compute every formula on opening. `root` is the workbook's. */
export function askingExcelToCompute(root: Element): Splice {
  const settings = child(root, 'calcPr');
  const before = root.children.findLast((each) =>
    /^(sheets|functionGroups|externalReferences|definedNames)$/.test(each.name),
  );
  return settings
    ? { start: settings.start, end: settings.innerStart, text: withAttribute(startTag(settings), 'fullCalcOnLoad', 1) }
    : inserting(before?.end ?? root.innerEnd, `<${prefixOf(root)}calcPr fullCalcOnLoad="1"/>`);
}

/** Returns whether `cm="1"` marks a dynamic array in this workbook. */
export async function allowDynamicArrays(builder: PackageBuilder, { archive, main }: Workbook): Promise<boolean> {
  const [metadata] = await relatedParts(archive, main, 'sheetMetadata');
  if (!metadata) addDynamicArrays(builder, main.name);
  return !metadata || attribute(child(metadata.root, 'metadataTypes', 'metadataType'), 'name') === 'XLDAPR';
}

import type { Archive } from './archive.ts';
import { relationshipsOf } from './relationships.ts';
import { attribute } from './xml.ts';

/** What makes Office offer to repair a file that other programs open: a part that is named and is not there. */
export async function missingParts(archive: Archive): Promise<string[]> {
  const problems: string[] = [];
  for (const name of archive.names.filter((each) => each.endsWith('.rels'))) {
    const from = name.replace(/_rels\/([^/]*)\.rels$/, '$1');
    for (const { target, external } of await relationshipsOf(archive, from))
      if (!external && !archive.has(target))
        problems.push(`${from || 'The file'} points to ${target}, which is missing`);
  }
  for (const entry of (await archive.xml('[Content_Types].xml')).children) {
    const part = attribute(entry, 'PartName')?.slice(1);
    if (part && !archive.has(part)) problems.push(`${part} is declared, and missing`);
  }
  return problems;
}

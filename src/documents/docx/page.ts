import { A4 } from '../look.ts';
import type { Archive } from '../package/archive.ts';
import { type Part, relatedParts } from '../package/relationships.ts';
import { appending, attribute, child, type Element } from '../package/xml.ts';
import { damaged } from '../refusal.ts';
import { twips } from './blank.ts';
import { styleXml } from './house-styles.ts';
import type { Styles } from './styles.ts';

/** In points. */
export function textArea(section: Element | undefined): { width: number; height: number } {
  const points = (holder: string, name: string, otherwise: number) =>
    Number(attribute(child(section, holder), name)) / 20 || otherwise;
  const margins = (...sides: string[]) =>
    sides.reduce((sum, side) => sum + Math.abs(points('pgMar', side, A4.margin)), 0);
  const columns = Number(attribute(child(section, 'cols'), 'num')) || 1;
  const across = points('pgSz', 'w', A4.width) - margins('left', 'right') - points('pgMar', 'gutter', 0);
  return {
    width: (across - (columns - 1) * points('cols', 'space', 36)) / columns,
    height: points('pgSz', 'h', A4.height) - margins('top', 'bottom'),
  };
}

/** Gives the id of a style by its name. `save` adds those that the document lacked. */
export async function styleAdder(archive: Archive, main: Part, styles: Styles, section: Element | undefined) {
  const [part] = await relatedParts(archive, main, 'styles');
  const ids = new Map<string, string>();
  let added = '';
  return {
    style(name: string): string {
      const known = ids.get(name) ?? styles.idOf(name);
      const id = known ?? name.replace(/(?:^| )(\w)/g, (_, first: string) => first.toUpperCase());
      if (!known) added += styleXml(name, id, styles.idOf('Normal'), twips(textArea(section).width));
      ids.set(name, id);
      return id;
    },
    save(): void {
      if (!added) return;
      if (!part) throw damaged('it has no styles');
      archive.splice(part.name, part.root, [appending(part.root, added)]);
    },
  };
}

import type { Step } from './log/records.ts';

/** The ways in which plans mark their steps, the most telling first. */
const MARKERS = [/^(?:#+ +|\*\*)?(?:step +)?\d+(?:단계)?[.):] +(.+)$/i, /^[-*+] +\[[ x]\] +(.+)$/i, /^[-*+•] +(.+)$/];

/** The outermost items of a plan's list. A plan with no list is one step. */
export function stepsOfPlan(plan: string): Step[] {
  const lines = plan.replace(/^ *```[\s\S]*?^ *```/gm, '').split(/\r?\n/);
  const lists = MARKERS.map((marker) =>
    lines.flatMap((line) => {
      const content = marker.exec(line.trim())?.[1];
      return content ? [{ content, indent: line.search(/\S/) }] : [];
    }),
  );
  const items = lists.find(({ length }) => length) ?? [
    { content: plan.trim().split('\n', 1)[0]?.replace(/^#+ */, '') ?? '', indent: 0 },
  ];
  const outermost = Math.min(...items.map(({ indent }) => indent));
  return items
    .filter(({ indent, content }) => indent === outermost && content)
    .map(({ content }) => ({ content: content.replaceAll('**', '').trim(), status: 'pending' }));
}

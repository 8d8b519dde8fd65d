import type { ReactNode } from 'react';

/** Names beside their values, in two columns. A pair that stands twice is shown once. */
export function Facts({ pairs, code = 'value' }: { pairs: [string, string][]; code?: 'name' | 'value' }) {
  const cell = (text: string, isCode: boolean): ReactNode =>
    isCode ? <code className="setting-code">{text}</code> : <span className="small muted">{text}</span>;
  return (
    <dl className="setting-facts setting-scroll">
      {[...new Map(pairs.map((pair) => [pair.join('\n'), pair]))].map(([key, [name, value]]) => (
        <div key={key}>
          <dt>{cell(name, code === 'name')}</dt>
          <dd>{cell(value, code === 'value')}</dd>
        </div>
      ))}
    </dl>
  );
}

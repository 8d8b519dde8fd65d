import type { Call } from '../../agent/log/records.ts';
import { revealed } from '../diff/rows.ts';
import { Code } from '../markdown/code.tsx';

/** A call's arguments, in full. */
export function CallInput({ call: { name, input } }: { call: Call }) {
  if (name === 'Bash' && typeof input.command === 'string')
    return <Code text={revealed(input.command)} language="bash" />;
  const lines = Object.entries(input).map(
    ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`,
  );
  return (
    lines.length > 0 && (
      <div className="card-scroll">
        <Code text={revealed(lines.join('\n'))} />
      </div>
    )
  );
}

interface Bar {
  label: string;
  /** Unset draws no bar, since nothing was counted. */
  value?: number;
  text: string;
  onOpen(): void;
}

interface BarsProps {
  bars: Bar[];
  /** The value of a full bar; the largest one when unset. */
  full?: number;
  /** Stands the bars side by side, as time runs. */
  upright?: boolean;
}

/** Each bar is a button that opens what it counts. */
export function Bars({ bars, full = Math.max(1, ...bars.map(({ value = 0 }) => value)), upright }: BarsProps) {
  return (
    <div>
      <div className={upright ? 'insights-columns' : 'insights-rows'}>
        {bars.map(({ label, value = 0, text, onOpen }) => (
          <button
            key={label}
            type="button"
            title={`${label}: ${text}`}
            aria-label={`${label}: ${text}`}
            onClick={onOpen}
          >
            {!upright && <span className="truncate">{label}</span>}
            <span className="insights-track">
              <span style={{ [upright ? 'height' : 'width']: `${(100 * value) / full}%` }} />
            </span>
            {!upright && <span className="muted">{text}</span>}
          </button>
        ))}
      </div>
      {upright && <div className="small muted">{[...new Set([bars[0]?.label, bars.at(-1)?.label])].join(' – ')}</div>}
    </div>
  );
}

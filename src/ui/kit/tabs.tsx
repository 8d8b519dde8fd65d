import { type ReactNode, useId } from 'react';
import { moveFocus } from './keys.ts';

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  selected: Id;
  onSelect(id: Id): void;
  /** The selected tab's content. */
  children: ReactNode;
}

/** On a narrow screen the row scrolls. The page around it stays where it is. */
function keepInRow(tab: HTMLElement | null): void {
  const row = tab?.parentElement;
  if (row)
    row.scrollLeft += tab.getBoundingClientRect().right - row.getBoundingClientRect().right + tab.offsetWidth / 2;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect, children }: TabsProps<Id>) {
  const id = useId();
  return (
    <>
      <div
        role="tablist"
        className="tab-list"
        aria-label={label}
        onKeyDown={(event) => moveFocus(event, '[role=tab]', 'row')?.click()}
      >
        {tabs.map((tab) => (
          <button
            key={tab.id}
            ref={tab.id === selected ? keepInRow : undefined}
            id={`${id}-${tab.id}`}
            type="button"
            role="tab"
            className="tab"
            aria-selected={tab.id === selected}
            aria-controls={id}
            tabIndex={tab.id === selected ? 0 : -1}
            onClick={() => onSelect(tab.id)}
          >
            <span>{tab.label}</span>
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" className="tab-panel" aria-labelledby={`${id}-${selected}`}>
        {children}
      </div>
    </>
  );
}

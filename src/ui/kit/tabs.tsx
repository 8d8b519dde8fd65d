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
            id={`${id}-${tab.id}`}
            type="button"
            role="tab"
            className="tab"
            aria-selected={tab.id === selected}
            aria-controls={id}
            tabIndex={tab.id === selected ? 0 : -1}
            onClick={() => onSelect(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" className="tab-panel" aria-labelledby={`${id}-${selected}`}>
        {children}
      </div>
    </>
  );
}

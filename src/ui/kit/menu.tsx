import { Check, Ellipsis, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { moveFocus } from './keys.ts';
import { Popover, type Trigger } from './popover.tsx';

interface MenuItem {
  label: string;
  hint?: string;
  icon?: LucideIcon;
  danger?: boolean;
  /** Set on each item of a menu that chooses one of several. */
  checked?: boolean;
  onSelect(): unknown;
}

interface MenuProps {
  label: string;
  items: MenuItem[];
  /** An ellipsis button by default. */
  trigger?(props: Trigger): ReactNode;
}

function focusFirst(menu: HTMLElement | null): void {
  (menu?.querySelector<HTMLElement>('[aria-checked=true]') ?? menu?.querySelector('button'))?.focus();
}

export function Menu({ label, items, trigger }: MenuProps) {
  return (
    <Popover trigger={trigger ?? ((props) => <IconButton icon={Ellipsis} label={label} small {...props} />)}>
      {(close) => (
        <div
          ref={focusFirst}
          role="menu"
          aria-label={label}
          onKeyDown={(event) => (event.key === 'Tab' ? close() : moveFocus(event, 'button', 'column'))}
        >
          {items.map(({ label, hint, icon: Icon, danger, checked, onSelect }) => (
            <button
              key={label}
              type="button"
              className="menu-item row"
              data-danger={danger}
              {...(checked === undefined ? { role: 'menuitem' } : { role: 'menuitemradio', 'aria-checked': checked })}
              onClick={() => {
                close();
                onSelect();
              }}
            >
              {Icon && <Icon />}
              <span className="grow">
                {label}
                {hint && <div className="small muted">{hint}</div>}
              </span>
              {checked && <Check />}
            </button>
          ))}
        </div>
      )}
    </Popover>
  );
}

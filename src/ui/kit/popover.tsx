import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';

const GAP = 4;

export type Trigger = Pick<ComponentProps<'button'>, 'ref' | 'popoverTarget' | 'aria-expanded'>;

interface PopoverProps {
  /** Draws the button that opens it, which must take these props. */
  trigger(props: Trigger): ReactNode;
  children(close: () => void): ReactNode;
}

/** Opens toward the middle of the window, so that it fits without being measured. */
function placeBeside(anchor: DOMRect, style: CSSStyleDeclaration): void {
  const below = anchor.top < innerHeight / 2;
  const rightward = anchor.left < innerWidth / 2;
  style.top = below ? `${anchor.bottom + GAP}px` : '';
  style.bottom = below ? '' : `${innerHeight - anchor.top + GAP}px`;
  style.maxHeight = `${(below ? innerHeight - anchor.bottom : anchor.top) - 2 * GAP}px`;
  style.maxWidth = `${(rightward ? innerWidth - anchor.left : anchor.right) - 2 * GAP}px`;
  style.left = rightward ? `${anchor.left}px` : '';
  style.right = rightward ? '' : `${innerWidth - anchor.right}px`;
}

export function Popover({ trigger, children }: PopoverProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const place = () => {
    const popover = document.getElementById(id);
    if (button.current && popover) placeBeside(button.current.getBoundingClientRect(), popover.style);
  };
  useEffect(() => {
    if (!open) return;
    addEventListener('resize', place);
    return () => removeEventListener('resize', place);
  });
  return (
    <>
      {trigger({ ref: button, popoverTarget: id, 'aria-expanded': open })}
      <div
        id={id}
        popover="auto"
        className="popover"
        hidden={!open}
        onBeforeToggle={place}
        onToggle={(event) => setOpen(event.newState === 'open')}
      >
        {open && children(() => document.getElementById(id)?.hidePopover())}
      </div>
    </>
  );
}

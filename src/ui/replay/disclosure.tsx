import { type ReactNode, useState } from 'react';

interface DisclosureProps {
  label: string;
  /** Beside the label while it is closed. */
  hint?: string;
  initiallyOpen?: boolean;
  /** Drawn only while it is open. */
  children: ReactNode;
}

export function Disclosure({ label, hint, initiallyOpen = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(initiallyOpen);
  return (
    <details className="replay-part" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="truncate">
        <strong>{label}</strong> {!open && <span className="muted">{hint}</span>}
      </summary>
      {open && children}
    </details>
  );
}

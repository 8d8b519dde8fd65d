import { ChevronRight } from 'lucide-react';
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
    <div className="replay-part">
      <button type="button" className="line-button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight className="chevron" />
        <span className="card-title">{label}</span>
        {!open && <span className="muted truncate">{hint}</span>}
      </button>
      {open && <div className="card-detail">{children}</div>}
    </div>
  );
}

import { ChevronRight, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Boundary } from '../kit/boundary.tsx';
import type { Tone } from '../kit/notice.tsx';
import { useOpened } from './view-state.ts';

interface CardProps {
  id: string;
  icon: LucideIcon;
  title: ReactNode;
  target?: string;
  /** The target is a sentence, and not a path or a command. */
  words?: boolean;
  /** At the end of the line. */
  status?: ReactNode;
  tone?: Tone;
  busy?: boolean;
  quiet?: boolean;
  startsOpen?: boolean;
  /** The detail, which is mounted only while the card is open. */
  children?: ReactNode;
}

const LONGEST_TARGET = 300;

/** One line that opens. */
export function Card({
  id,
  icon: Icon,
  title,
  target,
  words,
  status,
  tone = 'plain',
  busy,
  quiet,
  startsOpen = false,
  children,
}: CardProps) {
  const [toggled, toggle] = useOpened(id);
  const open = toggled !== startsOpen;
  const line = (
    <>
      {busy ? (
        <LoaderCircle className="spinner toned" data-tone="accent" />
      ) : (
        <Icon className="toned" data-tone={tone} />
      )}
      <span className="card-title">{title}</span>
      {target && (
        <span className={`card-target truncate ${quiet || words ? '' : 'mono'}`}>
          {target.slice(0, LONGEST_TARGET)}
        </span>
      )}
      {children && <ChevronRight className="chevron" />}
      <span className="card-status row small">{status}</span>
    </>
  );
  return (
    <div className="step-card" data-item={id} data-quiet={quiet}>
      {children ? (
        <button type="button" className="line-button card-line" aria-expanded={open} onClick={toggle}>
          {line}
        </button>
      ) : (
        <div className="card-line row">{line}</div>
      )}
      {open && children && (
        <div className="card-detail">
          <Boundary>{children}</Boundary>
        </div>
      )}
    </div>
  );
}

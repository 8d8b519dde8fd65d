import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface TileProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  title: string;
  hint: string;
  busy?: boolean;
}

export function Tile({ icon: Icon, title, hint, busy, ...rest }: TileProps) {
  return (
    <button type="button" className="tile" {...rest}>
      <span className="tile-icon">{busy ? <LoaderCircle className="spinner" /> : <Icon />}</span>
      <span className="stack">
        <strong>{title}</strong>
        <span className="small muted">{hint}</span>
      </span>
    </button>
  );
}

import type { ReactNode } from 'react';

/** A route's scrolling column, under its heading. */
export function Page({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="page">
      <div className="page-column stack">
        <div className="row wrap">
          <h1 className="page-title">{title}</h1>
          {actions}
        </div>
        {children}
      </div>
    </div>
  );
}

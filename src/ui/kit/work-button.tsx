import type { ComponentProps } from 'react';
import { Button } from './button.tsx';
import { useBusy } from './use-busy.ts';

/** A button that is busy for as long as its work takes. */
export function WorkButton({ work, ...rest }: ComponentProps<typeof Button> & { work(): unknown }) {
  const [busy, during] = useBusy();
  return <Button busy={busy} onClick={() => during(work)} {...rest} />;
}

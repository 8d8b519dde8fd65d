import { type ComponentProps, useState } from 'react';
import { Button } from '../kit/button.tsx';

/** A button that is busy for as long as its work takes. */
export function WorkButton({ work, ...rest }: ComponentProps<typeof Button> & { work(): Promise<unknown> }) {
  const [busy, setBusy] = useState(false);
  const start = () => {
    setBusy(true);
    return work().finally(() => setBusy(false));
  };
  return <Button busy={busy} onClick={start} {...rest} />;
}

import type { ReactNode } from 'react';
import { createStore, useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Boundary } from '../kit/boundary.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { messages } from '../kit/messages.ts';

const shown = createStore<ReactNode>(null);
const close = () => shown.set(null);

/** Shows a dialog that outlives its opener, which may scroll out of the transcript or be rewound away. */
export const openDialog = (draw: (close: () => void) => ReactNode): void => shown.set(draw(close));

export function Dialogs() {
  const t = useMessages(messages);
  const dialog = useStore(shown);
  const frame = (failure: ReactNode) => (
    <Dialog title={t.failed} onClose={close}>
      {failure}
    </Dialog>
  );
  return dialog && <Boundary frame={frame}>{dialog}</Boundary>;
}

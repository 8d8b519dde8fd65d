import type { ReactNode } from 'react';
import { createStore, useStore } from '../data/store.ts';
import { Boundary } from '../kit/boundary.tsx';

const shown = createStore<ReactNode>(null);

/** Shows a dialog that outlives its opener, which may scroll out of the transcript or be rewound away. */
export const openDialog = (draw: (close: () => void) => ReactNode): void => shown.set(draw(() => shown.set(null)));

export function Dialogs() {
  const dialog = useStore(shown);
  return dialog && <Boundary>{dialog}</Boundary>;
}

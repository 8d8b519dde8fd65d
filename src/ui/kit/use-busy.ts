import { useState } from 'react';

/** `during` does some work, and `busy` is true until that has ended, however it ends. */
export function useBusy(): [busy: boolean, during: (work: () => unknown) => Promise<void>] {
  const [busy, setBusy] = useState(false);
  async function during(work: () => unknown) {
    setBusy(true);
    try {
      await work();
    } finally {
      setBusy(false);
    }
  }
  return [busy, during];
}

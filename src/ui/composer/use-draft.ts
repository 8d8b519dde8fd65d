import { useEffect, useMemo } from 'react';
import type { Draft } from '../../worker/api/drafts.ts';
import { ax } from '../../worker/connect.ts';
import { createStore, type Store, useStore } from '../data/store.ts';

export const NO_DRAFT: Draft = { text: '', images: [] };

/** A session's prompt box. Each change is stored at once, with one write under way at a time. */
export function useDraft(session: string): [Draft, Store<Draft>] {
  const { draft, load } = useMemo(() => {
    const draft = createStore(NO_DRAFT);
    let saved = NO_DRAFT;
    let saving = false;
    const save = async () => {
      if (saving) return;
      saving = true;
      while (saved !== draft.get()) {
        saved = draft.get();
        // Full storage is reported by the run. A message at each key would only be in the way.
        await ax.saveDraft(session, saved).catch(() => {});
      }
      saving = false;
    };
    const load = async () => {
      const stored = await ax.draft(session);
      const typed = draft.get();
      if (typed === NO_DRAFT) saved = stored;
      draft.set(typed === NO_DRAFT ? stored : { text: stored.text + typed.text, images: stored.images });
      draft.subscribe(save);
      await save();
    };
    return { draft, load };
  }, [session]);
  useEffect(() => void load(), [load]);
  return [useStore(draft), draft];
}

import { useEffect, useMemo } from 'react';
import type { Draft } from '../../worker/api/drafts.ts';
import { ax } from '../../worker/connect.ts';
import { createKeeper } from '../data/keeper.ts';
import { createStore, type Store, useStore } from '../data/store.ts';

export const NO_DRAFT: Draft = { text: '', images: [] };

const keeper = createKeeper<Draft>((session, draft) => ax.saveDraft(session, draft));

/** A session's prompt box. */
export function useDraft(session: string): [Draft, Store<Draft>] {
  const { draft, load } = useMemo(() => {
    const draft = createStore(NO_DRAFT);
    const load = async () => {
      const stored = keeper.unwritten.get(session)?.value ?? (await ax.draft(session));
      const typed = draft.get();
      if (typed === NO_DRAFT) draft.set(stored);
      draft.subscribe(() => keeper.keep(session, draft.get()));
      if (typed !== NO_DRAFT) draft.set(joined(stored, typed));
    };
    return { draft, load };
  }, [session]);
  useEffect(() => void load(), [load]);
  return [useStore(draft), draft];
}

/** Both drafts in one, so that neither is lost. */
export const joined = (first: Draft, second: Draft): Draft => ({
  text: first.text + second.text,
  images: [...first.images, ...second.images.filter(({ hash }) => first.images.every((image) => image.hash !== hash))],
  pastes: [...new Set([...(first.pastes ?? []), ...(second.pastes ?? [])])],
});

export const isEmpty = ({ text, images, pastes = [] }: Draft): boolean =>
  !text.trim() && images.length + pastes.length === 0;

import { createContext, use, useSyncExternalStore } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { createStore, type Store } from '../data/store.ts';
import type { Live } from '../session/live.ts';

/** What a transcript has when its session is this browser's own. A replay has none of it. */
export interface Presence {
  summary: Summary;
  driving: boolean;
  live: Store<Live>;
}

interface ViewState {
  /** The keys of the open cards. They are kept here since a card that scrolls out of sight is unmounted. */
  opened: Store<ReadonlySet<string>>;
  toggle(key: string): void;
  presence?: Presence;
}

export const ViewState = createContext<ViewState>({ opened: createStore(new Set()), toggle() {} });

export function useOpened(key: string): [open: boolean, toggle: () => void] {
  const { opened, toggle } = use(ViewState);
  return [useSyncExternalStore(opened.subscribe, () => opened.get().has(key)), () => toggle(key)];
}

/** The event that the transcript has been asked to scroll to and open, or its end. */
export const wanted = createStore<number | 'latest' | undefined>(undefined);

export const showEvent = (seq: number): void => wanted.set(seq);

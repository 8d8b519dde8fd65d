import { createStore } from '../data/store.ts';

/** The file that the Files panel shows, and the element that gets the focus back. */
export const viewedFile = createStore<{ workspace: string; path: string; opener?: Element | null } | undefined>(
  undefined,
);

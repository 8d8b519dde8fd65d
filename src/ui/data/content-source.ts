import { createContext } from 'react';
import type { Api } from '../../worker/api.ts';
import { ax } from '../../worker/connect.ts';

/** Where the content that events name by hash is read from: this browser's storage, or a shared link. */
export const ContentSource = createContext<Pick<Api, 'content' | 'changeTexts'>>({
  content: (hash) => ax.content(hash),
  changeTexts: (change) => ax.changeTexts(change),
});

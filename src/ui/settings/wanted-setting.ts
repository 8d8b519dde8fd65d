import { createStore } from '../data/store.ts';

/** The path of the setting that is to be scrolled to and given the focus, once it is drawn. */
export const wantedSetting = createStore<string | undefined>(undefined);

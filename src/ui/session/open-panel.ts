import { createStore } from '../data/store.ts';
import { wanted } from '../transcript/view-state.ts';

/** Where the panel has no room beside the transcript, and covers it. The same width is in `session.css`. */
const covers = () => matchMedia('(width < 1000px)').matches;

/** The id of the panel on the right, or `''` while it is closed. */
export const openPanel = createStore(covers() ? '' : (localStorage.getItem('panel') ?? ''));

openPanel.subscribe(() => localStorage.setItem('panel', openPanel.get()));
wanted.subscribe(() => covers() && openPanel.set(''));

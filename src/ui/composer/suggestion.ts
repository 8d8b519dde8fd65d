import { createStore } from '../data/store.ts';

/** Words for the prompt box, which takes them, and the focus, as soon as it is there. */
export const suggestion = createStore('');

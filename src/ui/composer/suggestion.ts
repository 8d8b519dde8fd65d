import { createStore } from '../data/store.ts';

/** Text set here is added to the prompt box, which then takes the focus. */
export const suggestion = createStore('');

import { flushSync } from 'react-dom';
import { suggestion } from '../composer/suggestion.ts';
import { createStore } from '../data/store.ts';
import { wanted } from '../transcript/view-state.ts';

/** Where the panel has no room beside the transcript, and covers it. The same width is in `session.css`. */
const covers = () => matchMedia('(width < 1000px)').matches;

/** The id of the panel on the right, or `''` while it is closed. */
export const openPanel = createStore(covers() ? '' : (localStorage.getItem('panel') ?? ''));

openPanel.subscribe(() => localStorage.setItem('panel', openPanel.get()));
wanted.subscribe(() => covers() && openPanel.set(''));
// At once, since the prompt box takes the focus next.
suggestion.subscribe(() => suggestion.get() && covers() && openPanel.get() && flushSync(() => openPanel.set('')));

/** True from when the user asks for a panel until it has taken the focus. One that a session opens with leaves it alone. */
export const panelAsked = createStore(false);

export function askForPanel(id: string): void {
  panelAsked.set(true);
  openPanel.set(id);
}

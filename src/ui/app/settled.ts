import { started } from '../../worker/connect.ts';
import { createStore } from '../data/store.ts';

/** Long enough for the first screen to be drawn, once the worker answers. */
const SETTLE_MS = 300;

/** Notices and other side parts wait for it, since loading them would hold up the prompt box. */
export const settled = createStore(false);

const settle = () => setTimeout(settled.set, SETTLE_MS, true);
started?.then(settle, settle);

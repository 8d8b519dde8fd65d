import { createStore } from '../data/store.ts';

/** Read anew each time, since it can be changed outside the app. */
export const currentPermission = () => ('Notification' in window ? Notification.permission : 'denied');

/** As of the page's start, or the last question. */
export const permission = createStore(currentPermission());

/** Takes a recent click. */
export const askPermission = async () => permission.set(await Notification.requestPermission());

/** Set once a notification would have been of use: a run was long, or halted while the user was elsewhere. */
export const wouldHelp = createStore(false);

/** One file of the build. `revision` is null where the name already holds a hash. */
export interface BuiltFile {
  url: string;
  revision: string | null;
  bytes: number;
  /** Cached on first use or on request, not at install. */
  heavy: boolean;
}

/** A notification's `data`, which the service worker hands to a page on a click. */
export interface Destination {
  session: string;
}

/** What a page asks of the service worker. */
export type Order =
  /** Answered with the heavy `BuiltFile`s that are not cached yet. */
  | { type: 'list-missing' }
  /** Answered with whether the file is now cached. */
  | { type: 'keep'; url: string }
  /** Sent by workbox-window, under this name. */
  | { type: 'SKIP_WAITING' };

const PREFIX = 'ax-session:';

/** The Web Lock of a session's one writer. It is held only while a tab drives the session or otherwise writes to it. */
export const sessionLock = (session: string): string => PREFIX + session;

/** The sessions that some tab is writing to now. */
export async function lockedSessions(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}

export const isRunUnderWay = async (): Promise<boolean> => (await lockedSessions()).length > 0;

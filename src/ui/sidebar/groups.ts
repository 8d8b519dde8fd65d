import type { Summary } from '../../agent/log/summary.ts';

export interface Group {
  workspace: string;
  folder: string;
  sessions: Summary[];
}

const folded = (text: string) => text.normalize().toLowerCase();

/** The sessions whose title and folder hold every word of `query`, by folder, the latest first. */
export function groupSessions(sessions: Summary[], query: string): Group[] {
  const words = folded(query).split(/\s+/);
  const groups = new Map<string, Group>();
  // By the minute, so that sessions that run side by side do not trade places at each step.
  const minute = (summary: Summary) => Math.floor(summary.updatedAt / 60_000);
  for (const summary of sessions.toSorted((a, b) => minute(b) - minute(a) || b.createdAt - a.createdAt)) {
    const { workspace, folder, title } = summary;
    const text = folded(`${title} ${folder}`);
    if (!words.every((word) => text.includes(word))) continue;
    const group = groups.get(workspace) ?? { workspace, folder, sessions: [] };
    group.sessions.push(summary);
    groups.set(workspace, group);
  }
  return [...groups.values()];
}

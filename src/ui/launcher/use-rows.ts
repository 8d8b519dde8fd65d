import { useEffect, useMemo, useState } from 'react';
import { ax } from '../../worker/connect.ts';
import { useLocation } from '../app/location.ts';
import { useQuery } from '../data/use-query.ts';
import { commandEntries, type Entry, fileEntry, knownEntries, taskEntry } from './entries.tsx';
import { rowsFor } from './rows.ts';

const MOST_FILES = 12;

/** What the launcher lists for `query`. `settled` once every source has answered this very query. */
export function useRows(query: string): { rows: Entry[]; settled: boolean } {
  const { name, rest } = useLocation();
  const known = useQuery(async () => {
    const [sessions, folders] = await Promise.all([ax.sessions(), ax.workspaces()]);
    const summary = name === 'session' ? sessions.find(({ id }) => id === rest) : undefined;
    const folder = summary ? folders.find(({ id }) => id === summary.workspace) : folders[0];
    return { place: { summary, folder }, entries: knownEntries({ summary, folder }, sessions) };
  });
  const { place, entries } = known.value ?? {};
  const commands = useQuery(
    async () => (place?.folder ? commandEntries(place, place.folder) : []),
    [place?.folder?.id],
  );

  // The last files stay until the next have come. They are matched again here, so none is shown that no longer fits.
  const [files, setFiles] = useState<{ query?: string; entries: Entry[] }>({ entries: [] });
  useEffect(() => {
    const folder = place?.folder;
    if (!folder) return;
    let wanted = true;
    void ax
      .findFiles(folder.id, query, MOST_FILES)
      .catch(() => [])
      .then((paths) => wanted && setFiles({ query, entries: paths.map((path) => fileEntry(path, place, folder)) }));
    return () => {
      wanted = false;
    };
  }, [place, query]);

  const rows = useMemo(() => {
    const task = query && place?.folder ? [taskEntry(query, place, place.folder)] : [];
    return rowsFor(query, [...(entries ?? []), ...(commands.value ?? []), ...files.entries], task);
  }, [query, place, entries, commands.value, files]);
  const answered = files.query === query && (commands.value ?? commands.error) !== undefined;
  return { rows, settled: place !== undefined && (!place.folder || answered) };
}

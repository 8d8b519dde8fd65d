import { useEffect, useState } from 'react';
import type { Choice } from './choices.ts';
import type { Token } from './completion.ts';

/** What could complete the token. The last list stays until the next has come, so that it does not flicker. */
export function useChoices(workspace: string, token: Token | undefined): Choice[] {
  const [found, setFound] = useState<{ mark?: string; query?: string; choices: Choice[] }>({ choices: [] });
  const { mark, query = '' } = token ?? {};
  useEffect(() => {
    if (!mark) return setFound((earlier) => (earlier.mark ? { choices: [] } : earlier));
    let wanted = true;
    void import('./choices.ts')
      .then(({ choicesFor }) => choicesFor(workspace, mark, query))
      .catch(() => [])
      .then((choices) => wanted && setFound({ mark, query, choices }));
    return () => {
      wanted = false;
    };
  }, [workspace, mark, query]);
  if (found.mark !== mark) return [];
  // Enter runs a command, so an older list must not offer one that has been typed past.
  const current = mark === '@' || found.query === query;
  return found.choices.filter(({ word }) => current || word.toLowerCase().includes(query.toLowerCase()));
}

import { X } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from '../kit/button.tsx';
import { messages } from './messages.ts';
import { Problems } from './problems.tsx';
import { Trust } from './trust.tsx';
import './settings.css';

/** Asks about the folder's settings, and names those that have no effect until the user has seen them. */
export default function SettingsNotice({ summary: { workspace } }: { summary: Summary }) {
  const t = useMessages(messages);
  const { value } = useQuery(() => ax.getSettings(workspace), [workspace], ['settings', 'files', 'workspaces']);
  const seenKey = `ax-seen-problems:${workspace}`;
  const [seen, setSeen] = useState(() => localStorage.getItem(seenKey));
  if (!value) return null;

  // A folder that cannot be opened has a notice of its own.
  const problems = value.problems.filter(({ kind }) => kind !== 'closed');
  const text = problems.map(({ message }) => message).join('\n');
  const stops = problems.some(({ fatal }) => fatal);
  const dismiss = () => {
    localStorage.setItem(seenKey, text);
    setSeen(text);
  };
  const action = (
    <>
      <Button small onClick={() => navigate(`settings/general/${workspace}`)}>
        {t.openSettings}
      </Button>
      {!stops && <IconButton icon={X} label={t.dismiss} small onClick={dismiss} />}
    </>
  );
  return (
    <>
      {(stops || seen !== text) && <Problems problems={problems} action={action} />}
      {value.trust && !value.trust.answered && <Trust workspace={workspace} trust={value.trust} />}
    </>
  );
}

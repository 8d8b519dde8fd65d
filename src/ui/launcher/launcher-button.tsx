import { Command } from 'lucide-react';
import { lazy, useEffect, useState } from 'react';
import { openDialog } from '../app/dialogs.tsx';
import { defineMessages, useMessages } from '../i18n/language.ts';
import { useModal } from '../kit/dialog.tsx';
import { Eventually } from '../kit/eventually.tsx';
import { isShortcut } from '../kit/keys.ts';
import './launcher-button.css';

const Launcher = lazy(() => import('./launcher.tsx'));

const names = defineMessages({ en: 'Find or start', ko: '빠른 실행' });

function LauncherDialog({ onClose }: { onClose(): void }) {
  const name = useMessages(names);
  const [query, setQuery] = useState('');
  // Until the rest has loaded, a bare box takes the keys, so that none of them lands in the prompt box.
  const bare = <input aria-label={name} value={query} onChange={({ target }) => setQuery(target.value)} />;
  return (
    <dialog className="dialog launcher" aria-label={name} closedby="any" {...useModal(onClose)}>
      <Eventually fallback={bare}>
        <Launcher {...{ name, query, onClose }} onQuery={setQuery} />
      </Eventually>
    </dialog>
  );
}

const open = () => openDialog((close) => <LauncherDialog onClose={close} />);

function onKey(event: KeyboardEvent): void {
  if (!isShortcut(event, 'K')) return;
  event.preventDefault();
  const shown = document.querySelector<HTMLDialogElement>('dialog[open]');
  if (!shown) open();
  else if (shown.matches('.launcher') && !event.repeat) shown.close();
}

export function LauncherButton() {
  useEffect(() => {
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, []);
  return (
    <button type="button" className="line-button" aria-keyshortcuts="Control+K Meta+K" onClick={open}>
      <Command className="muted" />
      {useMessages(names)}
      <kbd className="launcher-keys muted" aria-hidden>
        {navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K'}
      </kbd>
    </button>
  );
}

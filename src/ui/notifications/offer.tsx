import { ax } from '../../worker/connect.ts';
import { currentSettings } from '../app/appearance.ts';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { askPermission, permission, wouldHelp } from './permission.ts';

function decline() {
  wouldHelp.set(false);
  return ax.updateSettings({ notifications: 'off' });
}

/** The browser's own question comes only after a yes here, since a no to that one is hard to take back. */
export default function NotificationOffer() {
  const t = useMessages(messages);
  const wanted = useStore(currentSettings)?.notifications !== 'off';
  const unasked = useStore(permission) === 'default';
  if (!useStore(wouldHelp) || !wanted || !unasked) return null;
  const actions = (
    <>
      <Button small variant="quiet" onClick={decline}>
        {t.decline}
      </Button>
      <Button small variant="primary" onClick={askPermission}>
        {t.allow}
      </Button>
    </>
  );
  return (
    <Notice tone="accent" action={actions}>
      {t.offer}
    </Notice>
  );
}

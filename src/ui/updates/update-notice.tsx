import { useEffect, useState } from 'react';
import { isRunUnderWay } from '../../worker/sessions/lock.ts';
import { useStore } from '../data/store.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { applyUpdate, updateWaiting } from './service-worker.ts';

function Offer() {
  const t = useMessages(messages);
  const [idle, setIdle] = useState(false);
  const [putOff, setPutOff] = useState(false);
  useEffect(() => {
    // Polled, since a tab that dies in mid-run tells nobody.
    const timer = setInterval(async () => setIdle(!(await isRunUnderWay())), 500);
    return () => clearInterval(timer);
  }, []);
  if (!idle || putOff) return null;
  const actions = (
    <>
      <Button small variant="quiet" onClick={() => setPutOff(true)}>
        {t.later}
      </Button>
      <Button small variant="primary" onClick={applyUpdate}>
        {t.update}
      </Button>
    </>
  );
  return (
    <Notice tone="accent" action={actions}>
      {t.ready}
    </Notice>
  );
}

/** Offers a waiting version while no run is under way in any tab. */
export default function UpdateNotice() {
  return useStore(updateWaiting) && <Offer />;
}

import type { Destination } from '../../service-worker/protocol.ts';
import { onNotice } from '../../worker/connect.ts';
import type { Notice } from '../../worker/notice.ts';
import { currentSettings } from '../app/appearance.ts';
import { navigate } from '../app/location.ts';
import { translate } from '../i18n/language.ts';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { messages } from './messages.ts';
import { currentPermission, wouldHelp } from './permission.ts';

const LONG_RUN_MS = 20_000;

/** Held by a tab while it has the focus, so that the others know that the user is in the app. */
const ATTENDED = 'ax-attended';

const isAttended = async () => (await navigator.locks.query()).held?.some(({ name }) => name === ATTENDED);

async function standing(): Promise<Notification[]> {
  return (await (await navigator.serviceWorker.getRegistration())?.getNotifications()) ?? [];
}

function followFocus(): void {
  let leave = () => {};
  const follow = async () => {
    leave();
    if (!document.hasFocus()) return;
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    void navigator.locks.request(ATTENDED, { mode: 'shared' }, () => left);
    if (currentPermission() === 'granted') for (const notification of await standing()) notification.close();
  };
  for (const type of ['focus', 'blur']) addEventListener(type, follow);
  void follow();
}

/** Fixed words alone: the system may show them on a locked or shared screen, and keeps them in its own history. */
function headlineOf(notice: Notice): string | undefined {
  const t = translate(messages);
  if (notice.type === 'fault') return t.fault;
  if (notice.type !== 'events') return undefined;
  const { waiting, ended, status } = notice.summary;
  const holds = (...types: string[]) => notice.events.some(({ type }) => types.includes(type));
  if (waiting && holds('permission-asked', 'plan-proposed', 'question-asked')) return t.waits[waiting.on];
  if (ended && status === 'idle' && ended.verdict !== 'cancelled' && holds('run-ended'))
    return t.ended(translate(receiptMessages).verdicts[ended.verdict]);
}

async function notify(session: string, headline: string, title?: string): Promise<void> {
  const setting = currentSettings.get()?.notifications ?? 'off';
  if (setting === 'off' || (await isAttended())) return;
  if (currentPermission() !== 'granted') return wouldHelp.set(true);
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration?.active) return;
  // Every tab hears of the halt. By their tag, their notifications are one.
  await registration.showNotification(headline, {
    tag: session,
    body: setting === 'titled' ? title : undefined,
    icon: './icon-192.png',
    data: { session } satisfies Destination,
  });
}

/** Tells the user of each halt that happens while they are outside the app. */
export function watchRuns(): void {
  if (!navigator.serviceWorker) return;
  followFocus();
  navigator.serviceWorker.addEventListener('message', ({ data }: MessageEvent<Partial<Destination>>) => {
    if (data?.session) navigate(`session/${data.session}`);
  });
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  onNotice((notice) => {
    if (notice.type === 'driving') {
      clearTimeout(timers.get(notice.session));
      timers.delete(notice.session);
      if (notice.driving) timers.set(notice.session, setTimeout(wouldHelp.set, LONG_RUN_MS, true));
    }
    const headline = headlineOf(notice);
    if (headline && 'session' in notice)
      void notify(notice.session, headline, 'summary' in notice ? notice.summary.title : undefined);
  });
}

import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { navigate } from '../app/location.ts';
import { translate } from '../i18n/language.ts';
import { toast } from '../kit/toast.tsx';
import { messages } from './messages.ts';
import { pointOf } from './point.ts';

export async function openFork({ summary, event }: { summary: Summary; event?: Event }): Promise<void> {
  const t = translate(messages);
  const seq = event && (await pointOf(summary, event));
  navigate(`session/${await ax.fork(summary.id, { seq, title: summary.title && t.forkTitle(summary.title) })}`);
  toast(t.forked);
}

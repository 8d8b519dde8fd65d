import { Ban, CircleAlert, CircleDashed, CircleStop, CircleX, MessageSquare, Repeat, ShieldCheck } from 'lucide-react';
import type { Verdict } from '../../agent/log/records.ts';
import { useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { messages } from './messages.ts';

export const VERDICT_LOOKS = {
  verified: { tone: 'good', icon: ShieldCheck },
  answered: { tone: 'plain', icon: MessageSquare },
  unverified: { tone: 'warn', icon: CircleDashed },
  blocked: { tone: 'warn', icon: Ban },
  failed: { tone: 'bad', icon: CircleX },
  stuck: { tone: 'bad', icon: Repeat },
  error: { tone: 'bad', icon: CircleAlert },
  cancelled: { tone: 'plain', icon: CircleStop },
} as const satisfies Record<Verdict, unknown>;

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return <Badge tone={VERDICT_LOOKS[verdict].tone}>{useMessages(messages).verdicts[verdict]}</Badge>;
}

import {
  Archive,
  Cpu,
  FileDiff,
  History,
  Info,
  type LucideIcon,
  Paperclip,
  Play,
  RefreshCw,
  Shield,
  ShieldCheck,
  ShieldX,
  Sparkles,
  TriangleAlert,
  Undo2,
  Webhook,
  Wrench,
} from 'lucide-react';
import type { Ruling } from '../../agent/log/records.ts';
import { translate } from '../i18n/language.ts';
import type { Wording } from '../i18n/worker-words.ts';
import type { Tone } from '../kit/notice.tsx';
import { messages as receiptMessages } from '../receipt/messages.ts';
import { messages as permissionMessages } from '../waiting/mode-messages.ts';
import type { Note } from './items.ts';
import type { messages } from './messages.ts';

type Words = (typeof messages)['en'];

interface NoteWords {
  icon: LucideIcon;
  title: string;
  /** Follows the title on its line. */
  text?: string;
  /** What the line opens to. */
  detail?: string;
  tone?: Tone;
}

export const wordRuling = ({ behavior, layer, rule }: Ruling, t: Words): string =>
  [t.ruled[behavior], t.layers[layer], rule].filter(Boolean).join(' · ');

const DECISION_ICONS = {
  repair: Wrench,
  remedy: Wrench,
  retry: RefreshCw,
  fallback: Cpu,
  advice: Info,
  notice: Info,
  warning: TriangleAlert,
};

export function wordNote(event: Note, t: Words, worded: Wording): NoteWords {
  const said = (english = '') => ({ text: worded(english), detail: worded(english) });
  switch (event.type) {
    case 'decision-made': {
      const tone = ['retry', 'fallback', 'warning', 'notice'].includes(event.action) ? 'warn' : 'plain';
      return { icon: DECISION_ICONS[event.action], title: t.decisions[event.action], tone, ...said(event.message) };
    }
    case 'hook-ran': {
      const { hook, name, outcome, output, effects } = event;
      const asked = Object.keys(effects).length > 0 ? JSON.stringify(effects, null, 2) : '';
      return {
        icon: Webhook,
        title: t.hook[outcome](hook),
        text: effects.message ?? effects.reason ?? ((!asked && output.trim()) || name),
        detail: [name, output.trim(), asked].filter(Boolean).join('\n\n'),
        tone: outcome === 'ok' ? 'plain' : 'warn',
      };
    }
    case 'permission-decided': {
      const denied = event.ruling.behavior === 'deny';
      const title = wordRuling(event.ruling, t);
      if (!denied) return { icon: ShieldCheck, title, detail: worded(event.ruling.reason) };
      return { icon: ShieldX, title, tone: 'bad', ...said(event.ruling.reason) };
    }
    case 'context-added': {
      const { source, label, text: detail } = event;
      if (source !== 'gate') return { icon: Paperclip, title: t.context[source], text: label, detail };
      const findings: Record<string, string> = translate(receiptMessages).findings;
      const text = label
        ?.split(', ')
        .map((kind) => findings[kind] ?? kind)
        .join(' · ');
      return { icon: Undo2, title: t.context.gate, text, detail, tone: 'warn' };
    }
    case 'message-withdrawn':
      return { icon: ShieldX, title: t.refusedMessage, tone: 'bad', ...said(event.reason) };
    case 'model-chosen':
      return { icon: Cpu, title: t.modelChosen, text: event.model };
    case 'mode-changed':
      return { icon: Shield, title: t.modeChanged, text: translate(permissionMessages)[event.mode].name };
    case 'run-resumed':
      return { icon: Play, title: t.resumed };
    case 'skill-activated':
      return { icon: Sparkles, title: t.skillActive, text: event.name, detail: event.allowedTools?.join(', ') };
    case 'outputs-dropped':
      return { icon: Archive, title: t.outputsDropped };
    case 'history-compacted':
      return { icon: Archive, title: t.compacted, detail: event.text };
    case 'changes-accepted': {
      const paths = event.changes.map((change) => change.path);
      const byUser = event.id.startsWith('rewind-') ? t.putBack : t.changedByUser;
      const title = event.by === 'hook' ? t.changedByHook : byUser;
      return { icon: FileDiff, title, text: paths.join(', '), detail: paths.join('\n') };
    }
    case 'rewound':
      return { icon: History, title: event.undo ? t.rewindUndone : t.rewound(event.conversation, event.files) };
  }
}

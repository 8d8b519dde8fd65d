// The places where a feature joins the screen. Each view is best given through `lazy`.
import {
  CirclePlay,
  FileDiff,
  Files,
  type LucideIcon,
  Map as MapIcon,
  Pencil,
  Share2,
  ShieldCheck,
  Trash2,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Summary } from '../../agent/log/summary.ts';
import type { Settings } from '../../agent/settings/schema.ts';
import type { Translated } from '../i18n/language.ts';
import { forkSession } from '../rewind/actions.ts';
import { navigate } from './location.ts';

interface Named {
  label: Translated<string>;
  icon: LucideIcon;
}

/** An entry of a menu. It runs at once, or opens a dialog. */
export interface Action<Subject> extends Named {
  danger?: boolean;
  /** Always, by default. */
  offered?(subject: Subject, settings: Settings): boolean;
  run?(subject: Subject): unknown;
  dialog?: ComponentType<Subject & { onClose(): void }>;
}

/** The tabs on the right of a session. `summary.seq` rises with each event. */
export const panels: (Named & { id: string; view: ComponentType<{ summary: Summary }> })[] = [
  {
    id: 'changes',
    label: { en: 'Changes', ko: '변경' },
    icon: FileDiff,
    view: lazy(() => import('../changes/changes-panel.tsx')),
  },
  { id: 'plan', label: { en: 'Plan', ko: '계획' }, icon: MapIcon, view: lazy(() => import('../plan/plan-panel.tsx')) },
  {
    id: 'files',
    label: { en: 'Files', ko: '파일' },
    icon: Files,
    view: lazy(() => import('../files/files-panel.tsx')),
  },
  {
    id: 'evidence',
    label: { en: 'Evidence', ko: '근거' },
    icon: ShieldCheck,
    view: lazy(() => import('../receipt/evidence-panel.tsx')),
  },
];

/** A session's menu, in its header and in the sidebar. */
export const sessionActions: Action<{ summary: Summary }>[] = [
  {
    label: { en: 'Rename', ko: '이름 바꾸기' },
    icon: Pencil,
    dialog: lazy(() => import('../session/rename-dialog.tsx')),
  },
  forkSession,
  {
    label: { en: 'Replay', ko: '다시 보기' },
    icon: CirclePlay,
    run: ({ summary }) => navigate(`replay/${summary.id}`),
  },
  {
    label: { en: 'Share or export', ko: '공유 및 내보내기' },
    icon: Share2,
    offered: (_, { sharing }) => sharing,
    dialog: lazy(() => import('../share/share-dialog.tsx')),
  },
  {
    label: { en: 'Delete', ko: '삭제' },
    icon: Trash2,
    danger: true,
    dialog: lazy(() => import('../storage/delete-dialog.tsx')),
  },
];

/** Drawn at the foot of the sidebar. Each draws nothing while it has nothing to say. */
export const appNotices: { id: string; view: ComponentType }[] = [
  { id: 'update', view: lazy(() => import('../updates/update-notice.tsx')) },
  { id: 'notifications', view: lazy(() => import('../notifications/offer.tsx')) },
  { id: 'storage', view: lazy(() => import('../storage/storage-notice.tsx')) },
];

/** Drawn above the composer, likewise. */
export const sessionNotices: { id: string; view: ComponentType<{ summary: Summary }> }[] = [
  { id: 'undo', view: lazy(() => import('../rewind/undo-notice.tsx')) },
  { id: 'settings', view: lazy(() => import('../settings/session-notice.tsx')) },
];

/** Drawn in the sidebar during a search, under the sessions whose titles match. */
export const searchResults: { id: string; view: ComponentType<{ query: string }> }[] = [
  { id: 'conversations', view: lazy(() => import('../storage/search-results.tsx')) },
];

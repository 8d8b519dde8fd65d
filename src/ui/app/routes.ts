import { ChartColumn, FileInput, HardDrive, type LucideIcon, Settings, Sparkles } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Translated } from '../i18n/language.ts';
import { SessionPage } from '../session/session-page.tsx';

interface Route {
  /** The first part of the address: `settings` answers `#/settings` and `#/settings/<rest>`. */
  name: string;
  view: ComponentType<{ rest: string }>;
  /** Gives it a link at the foot of the sidebar. */
  link?: { label: Translated<string>; icon: LucideIcon };
  /** Shown without the sidebar. */
  alone?: boolean;
}

export const routes: Route[] = [
  { name: '', view: lazy(() => import('../home/home-page.tsx')) },
  { name: 'session', view: SessionPage },
  { name: 'replay', view: lazy(() => import('../replay/replay-page.tsx')) },
  {
    name: 'shared',
    view: lazy(() => import('../share/shared-page.tsx')),
    link: { label: { en: 'Open a shared session', ko: '공유받은 세션 열기' }, icon: FileInput },
    alone: true,
  },
  {
    name: 'skills',
    view: lazy(() => import('../skills/skills-page.tsx')),
    link: { label: { en: 'Skills', ko: '스킬' }, icon: Sparkles },
  },
  {
    name: 'insights',
    view: lazy(() => import('../insights/insights-page.tsx')),
    link: { label: { en: 'Insights', ko: '인사이트' }, icon: ChartColumn },
  },
  {
    name: 'storage',
    view: lazy(() => import('../storage/storage-page.tsx')),
    link: { label: { en: 'Storage', ko: '저장 공간' }, icon: HardDrive },
  },
  {
    name: 'settings',
    view: lazy(() => import('../settings/settings-page.tsx')),
    link: { label: { en: 'Settings', ko: '설정' }, icon: Settings },
  },
];

import type { LucideIcon } from 'lucide-react';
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
];

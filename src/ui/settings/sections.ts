import { type ComponentType, lazy } from 'react';
import type { Translated } from '../i18n/language.ts';

/** The tabs of the settings, each at `#/settings/<id>`. A view reads the settings with `useShown`. */
export const sections: { id: string; label: Translated<string>; view: ComponentType }[] = [
  { id: 'general', label: { en: 'General', ko: '일반' }, view: lazy(() => import('./general.tsx')) },
  { id: 'models', label: { en: 'Models', ko: '모델' }, view: lazy(() => import('./models/section.tsx')) },
  {
    id: 'permissions',
    label: { en: 'Permissions', ko: '권한' },
    view: lazy(() => import('./permissions/section.tsx')),
  },
  { id: 'hooks', label: { en: 'Hooks', ko: '훅' }, view: lazy(() => import('./hooks/section.tsx')) },
  { id: 'checks', label: { en: 'Checks', ko: '검사' }, view: lazy(() => import('./checks.tsx')) },
  { id: 'mcp', label: { en: 'MCP', ko: 'MCP' }, view: lazy(() => import('./mcp/section.tsx')) },
  { id: 'network', label: { en: 'Network', ko: '네트워크' }, view: lazy(() => import('./network/section.tsx')) },
  { id: 'json', label: { en: 'JSON', ko: 'JSON' }, view: lazy(() => import('./json.tsx')) },
];

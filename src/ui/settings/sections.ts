import { type ComponentType, lazy } from 'react';
import type { Translated } from '../i18n/language.ts';

interface Section {
  id: string;
  label: Translated<string>;
  /** The paths of the settings that it shows, for the launcher. */
  holds?: RegExp;
  view: ComponentType;
}

/** The tabs of the settings, each at `#/settings/<id>`. A view reads the settings with `useShown`. */
export const sections: Section[] = [
  {
    id: 'general',
    label: { en: 'General', ko: '일반' },
    holds: /^(language|theme|notifications|legacyEncoding|python|repair|sharing|disabled.*)$/,
    view: lazy(() => import('./general.tsx')),
  },
  {
    id: 'models',
    label: { en: 'Models', ko: '모델' },
    holds: /^(models?|fallbackModel)$/,
    view: lazy(() => import('./models/section.tsx')),
  },
  {
    id: 'permissions',
    label: { en: 'Permissions', ko: '권한' },
    holds: /^permissions\./,
    view: lazy(() => import('./permissions/section.tsx')),
  },
  { id: 'hooks', label: { en: 'Hooks', ko: '훅' }, holds: /^hooks$/, view: lazy(() => import('./hooks/section.tsx')) },
  {
    id: 'checks',
    label: { en: 'Checks', ko: '검사' },
    holds: /^(checks|gates\..*)$/,
    view: lazy(() => import('./checks.tsx')),
  },
  { id: 'mcp', label: { en: 'MCP', ko: 'MCP' }, holds: /^mcpServers$/, view: lazy(() => import('./mcp/section.tsx')) },
  {
    id: 'network',
    label: { en: 'Network', ko: '네트워크' },
    holds: /^(mode|extraOrigins)$/,
    view: lazy(() => import('./network/section.tsx')),
  },
  { id: 'json', label: { en: 'JSON', ko: 'JSON' }, view: lazy(() => import('./json.tsx')) },
];

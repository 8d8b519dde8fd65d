import type { ManifestOptions } from 'vite-plugin-pwa';

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** The PNGs of `public/`, which `scripts/icons.ts` draws. */
export const ICONS = [
  { src: 'icon-192.png', size: 192, purpose: 'any' },
  { src: 'icon-512.png', size: 512, purpose: 'any' },
  { src: 'icon-maskable.png', size: 512, purpose: 'maskable' },
] as const;

const pngs = ICONS.map(({ src, size, purpose }) => ({ src, sizes: `${size}x${size}`, type: 'image/png', purpose }));

/** A manifest has one language, so a shortcut's name holds both. */
const shortcut = (name: string, path: string) => ({ name, url: `./#/${path}`, icons: pngs.slice(0, 1) });

export const appManifest: Partial<ManifestOptions> = {
  name: 'AX Copilot',
  short_name: 'AX Copilot',
  theme_color: '#3b54d6',
  background_color: '#ffffff',
  categories: ['productivity', 'developer tools'],
  icons: [...pngs, { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  shortcuts: [
    shortcut('새 세션 · New session', ''),
    shortcut('공유받은 세션 열기 · Open a shared session', 'shared'),
    shortcut('설정 · Settings', 'settings'),
  ],
  // A launch is handed to the open window, which must not be reloaded under a run.
  launch_handler: { client_mode: 'focus-existing' },
  file_handlers: [
    {
      action: './',
      accept: {
        'application/x-ax-session': ['.axsession'],
        [`${OFFICE}.wordprocessingml.document`]: ['.docx'],
        [`${OFFICE}.spreadsheetml.sheet`]: ['.xlsx'],
        [`${OFFICE}.presentationml.presentation`]: ['.pptx'],
        'application/x-hwp': ['.hwp'],
        'application/hwp+zip': ['.hwpx'],
        'application/pdf': ['.pdf'],
        'text/csv': ['.csv'],
      },
    },
  ],
};

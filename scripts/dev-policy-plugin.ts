import type { Plugin } from 'vite';

/** Hot reloading needs inline scripts and styles and a socket, so `npm run dev` serves the page without its policy. */
export const devPolicyPlugin = (): Plugin => ({
  name: 'dev-policy',
  apply: 'serve',
  transformIndexHtml: (html) => html.replace(/<meta\s+http-equiv="Content-Security-Policy"[^>]*>/, ''),
});

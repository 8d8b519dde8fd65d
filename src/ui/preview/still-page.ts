import { toBase64 } from '@exodus/bytes/base64.js';
import createPurifier from 'dompurify';
import { LIMITS } from '../../agent/limits.ts';
import { extensionOf } from '../../agent/paths.ts';

/** Reads a file that a page names by a relative address. */
export type ReadBeside = (address: string) => Promise<{ bytes: Uint8Array; text?: string }>;

// The frame's policy stops every request. A hint such as `preconnect`, or the pointer resting on a link, makes a
// connection with no request, so hints go, and links point into the page itself.
const purifier = createPurifier(window);
purifier.addHook('afterSanitizeAttributes', (element) => {
  if (element.localName !== 'a' && element.localName !== 'area') return;
  const address = element.getAttribute('href') ?? element.getAttribute('xlink:href');
  element.removeAttribute('xlink:href');
  if (address === null) return;
  element.setAttribute('href', `about:srcdoc${address.startsWith('#') ? address : '#outside-the-preview'}`);
  if (!address.startsWith('#')) element.setAttribute('title', address);
});

const isRelative = (address: string) => !/^\s*([a-z][\w+.-]*:|[/\\]{2})/i.test(address);

/** Puts the style sheet or the image into the page. False if it is not in the folder. */
async function embed(element: Element, read?: ReadBeside): Promise<boolean> {
  const address = element.getAttribute(element.localName === 'img' ? 'src' : 'href') ?? '';
  if (address.startsWith('data:')) return true;
  const file = isRelative(address) ? await read?.(address).catch(() => undefined) : undefined;
  if (!file) return false;
  if (element.localName === 'img') {
    const type = extensionOf(address.replace(/[?#].*/, '')) === 'svg' ? 'svg+xml' : 'png';
    // The browser tells the other kinds of image by their content.
    element.setAttribute('src', `data:image/${type};base64,${toBase64(file.bytes)}`);
    element.removeAttribute('srcset');
    return true;
  }
  const style = element.ownerDocument.createElement('style');
  style.media = element.getAttribute('media') ?? '';
  // Spelled as a CSS escape, since the sanitiser drops a sheet with markup in it, such as an inline SVG.
  style.textContent = (file.text ?? '').replace(/<(?=[/\w!])/g, '\\3c ');
  element.replaceWith(style);
  return true;
}

/** A page that stands alone and does nothing, and what it lacks for that. */
export async function stillPage(source: string, read?: ReadBeside) {
  const page = new DOMParser().parseFromString(source, 'text/html');
  const named = [...page.querySelectorAll('img[src], link[rel~="stylesheet" i][href]')];
  const embedded = await Promise.all(
    named.map((element, index) => embed(element, index < LIMITS.previewFiles ? read : undefined)),
  );
  return {
    html: purifier.sanitize(page.documentElement.outerHTML, { WHOLE_DOCUMENT: true, SANITIZE_DOM: false }),
    scripts: page.querySelector('script') !== null,
    missing: embedded.filter((found) => !found).length,
  };
}

import { convert } from 'html-to-text';

/** A page's words, with its links made absolute and its lists and tables kept. */
export function htmlText(html: string, address: string): string {
  const pathRewrite = (path: string) => (URL.canParse(path, address) ? new URL(path, address).href : path);
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    selectors: [
      { selector: 'a', options: { pathRewrite, hideLinkHrefIfSameAsText: true } },
      { selector: 'table', format: 'dataTable', options: { uppercaseHeaderCells: false } },
      ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
      ...['img', 'svg', 'template'].map((selector) => ({ selector, format: 'skip' })),
    ],
  });
}

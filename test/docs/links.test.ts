import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { PAGES, tokensOf } from './pages.ts';

const plain = ({ tokens, text }): string => (tokens ? tokens.map(plain).join('') : text);

function anchorsOf(page: string): string[] {
  const slugger = new Slugger();
  return tokensOf(page).flatMap((token) => (token.type === 'heading' ? slugger.slug(plain(token)) : []));
}

function addressesIn(token): string[] {
  if (token.type === 'html') return [...token.raw.matchAll(/(?:src|srcset|href)="([^"]+)"/g)].map(([, href]) => href);
  return token.type === 'link' || token.type === 'image' ? [token.href] : [];
}

/** Those that stay inside the project. */
const linksOf = (page: string) =>
  tokensOf(page)
    .flatMap(addressesIn)
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [path, anchor] = decodeURI(href).split('#');
      return { href, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    });

test.for(PAGES)('every link in %s leads to a file and a heading', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test.for(PAGES)('every source file that %s names is there', (page) => {
  const named = tokensOf(page).flatMap(({ type, text }) =>
    type === 'codespan' && /^(src|scripts|bench|test|bin)\/[\w./-]+\.tsx?$/.test(text) ? text : [],
  );
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
});

test('every page can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached) for (const { file } of linksOf(page)) if (PAGES.includes(file)) reached.add(file);
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

import DOMPurify from 'dompurify';
import type { Token } from 'marked';
import { createElement, memo, type ReactNode, useState } from 'react';
import { Code } from './code.tsx';
import { Link } from './link.tsx';
import { createSplitter, htmlOf } from './parse.ts';
import './markdown.css';

/** Nothing here can load anything, or send a form. */
const ALLOWED = {
  ALLOWED_TAGS:
    'p br hr h1 h2 h3 h4 h5 h6 strong em del code pre a ul ol li blockquote table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['href', 'class', 'align', 'start'],
};
const WITHOUT_TEXT = new Set(['table', 'thead', 'tbody', 'tr']);

function toReact(node: Node, key: number): ReactNode {
  if (!(node instanceof Element)) return node.textContent;
  const tag = node.localName;
  if (tag === 'pre') {
    const language = node.firstElementChild?.className.replace('language-', '');
    return <Code key={key} text={(node.textContent ?? '').replace(/\n$/, '')} language={language} inReply />;
  }
  const children = [...(WITHOUT_TEXT.has(tag) ? node.children : node.childNodes)].map(toReact);
  if (tag === 'a')
    return (
      <Link key={key} href={node.getAttribute('href') ?? ''}>
        {children}
      </Link>
    );
  // A reply's headings are no part of the page's outline.
  if (/^h\d$/.test(tag)) return createElement('p', { key, className: `markdown-heading markdown-${tag}` }, ...children);
  const props = { key, align: node.getAttribute('align'), start: node.getAttribute('start') };
  return createElement(tag, { ...props, tabIndex: tag === 'table' ? 0 : undefined }, ...children);
}

const Block = memo(
  ({ block }: { block: Token }) =>
    block.type === 'code' ? (
      <Code text={block.text.replace(/\n$/, '')} language={block.lang?.match(/^\S+/)?.[0]} inReply />
    ) : (
      [...(DOMPurify.sanitize(htmlOf(block), { ...ALLOWED, RETURN_DOM_FRAGMENT: true })?.childNodes ?? [])].map(toReact)
    ),
  (earlier, later) => earlier.block.raw === later.block.raw,
);

export const Markdown = memo(({ text }: { text: string }) => {
  const [split] = useState(createSplitter);
  return (
    <div className="markdown">
      {split(text)
        .filter(({ type }) => type !== 'space')
        .map((block, key) => createElement(Block, { key, block }))}
    </div>
  );
});

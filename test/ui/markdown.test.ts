import fc from 'fast-check';
import hljs from 'highlight.js/lib/common';
import { expect, test } from 'vitest';
import { createHighlighter } from '../../src/ui/markdown/highlight.ts';
import { createSplitter, htmlOf } from '../../src/ui/markdown/parse.ts';

const html = (text: string, split = createSplitter()) => split(text).map(htmlOf).join('');

test('Korean ranges are not struck out, and bold closes before a particle', () => {
  expect(html('3~5일, 7~9일')).toContain('3~5일, 7~9일');
  expect(html('~~취소~~')).toContain('<del>취소</del>');
  expect(html('**50%**를 **부가세(VAT)**는')).toContain('<strong>50%</strong>를 <strong>부가세(VAT)</strong>는');
  expect(html('**`sum.js`**를')).toContain('<strong><code>sum.js</code></strong>를');
});

test('HTML stays text, and an image becomes a link', () => {
  expect(html('Use List<name> <img src="https://a.example/b.png">')).not.toMatch(/<(name|img)/);
  expect(html('<form>\n<input>\n</form>')).toContain('&#60;form&#62;');
  expect(html('![chart](https://a.example/b.png)')).toBe('<p><a href="https://a.example/b.png">chart</a></p>\n');
});

test('blocks that are settled are not read again', () => {
  const split = createSplitter();
  const [first] = split('One.\n\nTwo.\n\nThree.\n\nFo');
  expect(split('One.\n\nTwo.\n\nThree.\n\nFour.')[0]).toBe(first);
});

test('a text that streams in ends as it would if it came whole', () => {
  const lines = [
    '# 제목',
    'A line.',
    '',
    '',
    '- item',
    '1. first',
    '  more',
    '```js',
    '```',
    '| a | b |',
    '|---|---|',
    '> quote',
    '---',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...lines), { maxLength: 20 }),
      fc.integer({ min: 1, max: 9 }),
      (chosen, step) => {
        const text = chosen.join('\n');
        const split = createSplitter();
        for (let end = 0; end < text.length; end += step) split(text.slice(0, end));
        expect(html(text, split)).toBe(html(text));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test('code that streams in is coloured as if it came whole, comments that span pieces too', () => {
  const text = `${'const a = b < 1;\n'.repeat(18)}/* one\ntwo\nthree\n*/\n`.repeat(4);
  const highlight = createHighlighter('js');
  for (let length = 0; length < text.length; length += 7) highlight(text.slice(0, length));
  expect(highlight(text).length).toBeGreaterThan(3);
  expect(highlight(text).join('')).toBe(hljs.highlight(text, { language: 'js' }).value);
  expect(highlight('<b>')).toEqual(['&lt;b&gt;']);
});

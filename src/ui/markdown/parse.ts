import { Marked, type Token } from 'marked';

const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const marked = new Marked({
  breaks: true,
  renderer: {
    // What looks like a tag is far more often a type or a placeholder, such as `<name>`, than HTML meant to be drawn.
    html({ text, block }) {
      if (/^<br\s*\/?>$/i.test(text)) return '<br>';
      return block ? `<p>${escapeHtml(text.trim()).replaceAll('\n', '<br>')}</p>` : escapeHtml(text);
    },
    image: ({ href, text }) => `<a href="${escapeHtml(href)}">${escapeHtml(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
  tokenizer: {
    // Korean writes ranges with one tilde (`3~5일`), which GitHub's dialect would strike out. `false` means "as usual".
    del: (source) => (source.startsWith('~~') ? false : undefined),
    // CommonMark will not close `**50%**를`, where punctuation comes before the stars and a particle after them.
    emStrong(source) {
      const [raw, text] = /^\*\*([^\s*][^*\n]*[\p{P}\p{S}])(?<![*\\])\*\*(?=\p{Script=Hangul})/u.exec(source) ?? [];
      return raw && text ? { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) } : false;
    },
  },
});

/** New text can change the last block, and join it to the one before a blank line, as in a list. */
const UNSETTLED_BLOCKS = 3;

/**
 * Splits Markdown into blocks. While each text extends the one before it, only the last blocks are read again, and
 * the others stay the same objects.
 */
export function createSplitter(): (text: string) => Token[] {
  let settled: Token[] = [];
  let settledText = '';
  return (input) => {
    const text = input.replace(/\r\n?/g, '\n');
    if (!text.startsWith(settledText)) [settled, settledText] = [[], ''];
    const rest = marked.lexer(text.slice(settledText.length));
    const blocks = [...settled, ...rest];
    const newlySettled = rest.slice(0, -UNSETTLED_BLOCKS);
    const longer = settledText + newlySettled.map((block) => block.raw).join('');
    if (text.startsWith(longer)) [settled, settledText] = [[...settled, ...newlySettled], longer];
    return blocks;
  };
}

export const htmlOf = (block: Token): string => marked.parser([block]);

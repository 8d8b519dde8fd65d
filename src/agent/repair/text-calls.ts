import type { ToolSpec } from '../log/records.ts';
import {
  argumentTagForm,
  type Form,
  type Found,
  functionTagForm,
  headedForm,
  invokeForm,
  jsonForm,
  matchAt,
  pythonicForm,
  type TextCall,
} from './call-forms.ts';
import { toolNamed } from './tool-name.ts';

const firstOf =
  (...forms: Form[]): Form =>
  (text, at) => {
    for (const form of forms) {
      const found = form(text, at);
      if (found) return found;
    }
    return undefined;
  };

/** Forms that no prose could be taken for. */
const selfMarkedForm = firstOf(
  headedForm(/\s*<function=([^<>\s]+)>(?=\s*\{)/y),
  functionTagForm,
  invokeForm,
  headedForm(/<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([^<\s]+)(?:<｜tool▁sep｜>|\s*```json)/y),
  headedForm(/<\|tool_call_begin\|>\s*([^<\s]+)\s*<\|tool_call_argument_begin\|>/y),
  headedForm(/(?:<\|channel\|>\w+ )?to=([\w.-]+)(?:<\|channel\|>\w+|<\|constrain\|>|json| )*<\|message\|>/y),
);

/** What may follow a mark that says "a call comes next". */
const markedForm = firstOf(
  jsonForm,
  selfMarkedForm,
  argumentTagForm,
  headedForm(/\s*([\w.-]+)(?:\[CALL_ID\]\w+)?(?:\[ARGS\]|\s*(?=\{))/y),
  pythonicForm,
);

const MARK =
  /(?:<(?:tool_calls?|function_call|TOOLCALL)>|\[TOOL_CALLS\]|\[TOOL_REQUEST\]|<\|(?:python_tag|python_start|tool_call|tool_call_start)\|>)(?:\s*```\w*)?/y;
const CLOSER =
  /(?:[\s\]}]*(?:```\s*)?(?:<\/(?:tool_calls?|function_call|TOOLCALL|function)>|\[END_TOOL_REQUEST\]|<｜tool▁call▁end｜>|<\|(?:call|eom_id|eot_id|python_end|tool_call_end)\|>))+/y;
/** Marks around a group of calls, and Harmony's headers, which say nothing to the reader. */
const WRAPPERS =
  /<\/?(?:｜DSML｜)?(?:function_calls|tool_calls)>|<\/?minimax:tool_call>|<｜tool▁calls▁(?:begin|end)｜>|<\|tool_calls_section_(?:begin|end)\|>|<\|start\|>assistant|<\|channel\|>\w+<\|message\|>|<\|end\|>/g;
/** Where something of interest may begin: code, a mark, or a line that opens like a call. */
const CANDIDATE = /^[ \t]*(?:```|~~~|>)|`|<|\[TOOL_|\bto=|^(?=[[{]|[\w.]+\()/gm;

/** The end of the fenced block, quoted line or code span that starts at `at`: what stands there is an example. */
function endOfExample(text: string, at: number): number | undefined {
  if (at === 0 || text[at - 1] === '\n') {
    const fence = matchAt(/[ \t]*(`{3,}(?![^\n`]*`)|~{3,})/y, text, at);
    if (fence) return endOfFence(text, fence.groups[0] ?? '', fence.end);
    const quoted = matchAt(/[ \t]*>.*/y, text, at);
    if (quoted) return quoted.end;
  }
  const opening = matchAt(/[ \t]*(`+)/y, text, at);
  if (!opening) return undefined;
  const ticks = opening.groups[0] ?? '';
  const closing = text.indexOf(ticks, opening.end);
  const isClosed = closing >= 0 && (ticks.length >= 3 || !text.slice(opening.end, closing).includes('\n'));
  return isClosed ? closing + ticks.length : opening.end;
}

function endOfFence(text: string, fence: string, from: number): number {
  const line = /^[ \t]*(`+|~+)[ \t]*\r?$/gm;
  for (let found = matchAt(line, text, from); found; found = matchAt(line, text, found.end))
    if (found.groups[0]?.startsWith(fence)) return found.end;
  return text.length;
}

/** The envelope's last brackets may be missing when a closing tag shows that nothing was cut off. */
function closedEnvelope(text: string, at: number): Found | undefined {
  const end = text.indexOf('</tool_call>', at);
  const body = text.slice(at, end).trimEnd();
  if (end < 0 || !body.endsWith('}')) return undefined;
  const whole = ['}', ']', '}]'].map((closers) => jsonForm(body + closers, 0));
  const calls = whole.find((found) => found?.calls.every((call) => !call.failure))?.calls;
  return calls && { calls: calls.map((call) => ({ ...call, standard: false })), end };
}

function markedCalls(text: string, at: number): Found | undefined {
  const mark = matchAt(MARK, text, at);
  let found = mark ? markedForm(text, mark.end) : selfMarkedForm(text, at);
  if (!found) return undefined;
  if (mark && found.calls[0]?.failure) {
    const closed =
      found.calls[0].failure === 'cut-off' && text.includes('</tool_call>', at)
        ? [{ ...found.calls[0], failure: 'malformed' as const }]
        : undefined;
    found = closedEnvelope(text, mark.end) ?? { ...found, calls: closed ?? found.calls };
  }
  const calls = [...found.calls];
  let { end } = found;
  // One pair of tags may hold several calls.
  for (let next = mark && jsonForm(text, end); next; next = jsonForm(text, end)) {
    for (const call of next.calls) calls.push(call);
    end = next.end;
  }
  const inTags = text.startsWith('<tool_call>', at);
  return {
    calls: calls.map((call) => ({ ...call, standard: inTags && call.standard })),
    end: matchAt(CLOSER, text, end)?.end ?? end,
  };
}

const FEWEST_TRIES = 20;
const CHARACTERS_TRIED = 1_000_000;
const UNMARKED_HEAD = /\[?\s*(?:\{\s*["']?(?:name|tool|function|action|type|id|arg|param|input)|([\w.-]+)\()/y;

function opensLikeCall(text: string, at: number, tools: ToolSpec[]): boolean {
  const head = (at === 0 || text[at - 1] === '\n') && matchAt(UNMARKED_HEAD, text, at);
  return Boolean(head && (!head.groups[0] || toolNamed(head.groups[0], tools)));
}

/** With no mark, text is a call only if it starts a line, names a real tool, and nothing but calls follows it. */
function unmarkedCalls(text: string, at: number, tools: ToolSpec[]): Found | undefined {
  const calls: TextCall[] = [];
  let end = at;
  while (end < text.length) {
    const json = jsonForm(text, end);
    const found = json ?? pythonicForm(text, end);
    // `find(x)` is as likely a line of code, so without brackets only a tool's own name counts.
    const isLoose = json || text[end] === '[';
    const isTool = ({ name }: TextCall) =>
      isLoose ? toolNamed(name, tools) : tools.some((tool) => tool.name === name);
    if (!found?.calls.every((call) => isTool(call) && !call.flat && call.failure !== 'malformed')) return undefined;
    for (const call of found.calls) calls.push({ ...call, standard: false });
    end = matchAt(/[\s;,]*/y, text, matchAt(CLOSER, text, found.end)?.end ?? found.end)?.end ?? found.end;
  }
  return calls.length ? { calls, end } : undefined;
}

/** Takes the calls out of a reply's text. A text without any comes back as it is. */
export function findTextCalls(text: string, tools: ToolSpec[]): { text: string; calls: TextCall[] } {
  const calls: TextCall[] = [];
  let prose = '';
  let kept = 0;
  let stop = text.length;
  // Each try may read to the end of the text, so a long one gets few.
  let triesLeft = Math.max(FEWEST_TRIES, CHARACTERS_TRIED / text.length);
  const unmarked = (at: number) =>
    opensLikeCall(text, at, tools) && triesLeft-- > 0 ? unmarkedCalls(text, at, tools) : undefined;
  for (let from = 0; from < text.length; ) {
    CANDIDATE.lastIndex = from;
    const at = CANDIDATE.exec(text)?.index;
    if (at === undefined) break;
    // A model that writes its own result has made up all that follows.
    if (calls.length && text.startsWith('<tool_response>', at)) {
      stop = at;
      break;
    }
    const skipped = endOfExample(text, at);
    const found = skipped ? undefined : (markedCalls(text, at) ?? unmarked(at));
    from = skipped ?? found?.end ?? at + 1;
    if (!found) continue;
    for (const call of found.calls) calls.push(call);
    prose += text.slice(kept, at);
    kept = found.end;
  }
  return { text: calls.length ? (prose + text.slice(kept, stop)).replace(WRAPPERS, '').trim() : text, calls };
}

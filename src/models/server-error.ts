import { ModelError, type ModelErrorKind } from '../agent/ports/model.ts';

const SHOWN_CHARACTERS = 600;

const OVERFLOW =
  /prompt is too long|exceeds? the (available )?context|context.length.exceeded|context.window.exceeded|maximum context length|input token count.*exceeds|(greater|longer) than the (model's )?(context|maximum model) length|too large for model with|exceed context limit|exceed_context_size|context size has been exceeded|reduce the length of the messages|maximum prompt length|context (length|window) of only/i;
const NO_TOOLS =
  /enable-auto-tool-choice|tool-call-parser|--jinja|(does not|doesn't|not) support (tool|function)|no endpoints found that support tool|(tools?|tool[ _](use|calling|choice)|function[ _]calling)\W* (is |are )?(not (supported|enabled|available)|unsupported)|(unsupported|unrecognized|unknown) (param\w*|field|request argument\w*)[^.]{0,20}\btools\W*($|\s)/i;
const NO_CREDIT = /insufficient_quota|credit balance|spend(ing)? (cap|limit)/i;
const WRONG_KEY =
  /api[ _-]?key (is )?(not valid|invalid)|(invalid|incorrect)[ _](x-)?api[ _-]?key|authentication_error/i;
const BAD_REQUEST = /invalid_request|bad_?request|invalid_argument|not_found|permission_error/i;

/** An error that the server itself sent. `said` is its words alone. */
export class ServerError extends ModelError {
  readonly status: number | undefined;
  said: string;
  readonly aboutKey: boolean;

  /** `status` is absent for an error inside a reply that began well. */
  constructor(body: string, status?: number, headers?: Headers) {
    const { said, code } = readBody(body);
    const effective = status ?? code;
    const aboutKey = effective === 401 || effective === 403 || WRONG_KEY.test(body);
    const kind = aboutKey ? 'refused' : kindOf(body, effective);
    const lead = aboutKey ? 'The server refused the API key' : LEADS[kind];
    const advice = aboutKey ? ' Check the key in the model’s settings.' : adviceFor(effective);
    // The cut leaves no part of a word: part of a key would not be recognised and taken out.
    const words =
      said.length > SHOWN_CHARACTERS ? `${said.slice(0, SHOWN_CHARACTERS).replace(/[\w+/=.-]+$/, '')}…` : said;
    super(
      kind,
      `${lead}${effective ? ` (HTTP ${effective})` : ''}.${advice}${words && ` It said: ${words}`}`,
      delayOf(headers, body),
    );
    this.status = effective;
    this.said = said;
    this.aboutKey = aboutKey;
  }
}

const LEADS: Record<ModelErrorKind, string> = {
  busy: 'The model’s server is busy or failing',
  overflow: 'The conversation does not fit the model’s context',
  'no-tools': 'The server has no tool calling for this model',
  refused: 'The server refused the request',
};

const adviceFor = (status: number | undefined): string =>
  status === 404 ? ' Check the address and the model’s name in its settings.' : '';

function kindOf(body: string, status: number | undefined): ModelErrorKind {
  if (NO_CREDIT.test(body)) return 'refused';
  // A rate limit also speaks of too many tokens, and waiting mends it.
  if (status === 429) return 'busy';
  if (status === 413 || OVERFLOW.test(body)) return 'overflow';
  if (NO_TOOLS.test(body)) return 'no-tools';
  if (status === undefined) return BAD_REQUEST.test(body) ? 'refused' : 'busy';
  return status === 408 || status === 409 || (status >= 500 && status !== 501) ? 'busy' : 'refused';
}

/** Finds the message in any of the shapes that servers give to an error. */
function readBody(body: string): { said: string; code?: number } {
  try {
    const parsed = JSON.parse(body);
    const outer = Array.isArray(parsed) ? parsed[0] : parsed;
    const error = outer.error ?? outer;
    const words = error.metadata?.raw ?? error.message ?? error.detail ?? error;
    const code = Number(error.code ?? error.status);
    return {
      said: typeof words === 'string' ? words : JSON.stringify(words),
      code: code >= 400 && code < 600 ? code : undefined,
    };
  } catch {
    return { said: (/<title>([^<]*)/i.exec(body)?.[1] ?? body).trim() };
  }
}

/** `Retry-After` is a number of seconds or a date. CORS often hides it, and Google gives its delay in the body. */
function delayOf(headers: Headers | undefined, body: string): number | undefined {
  const exact = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  if (exact >= 0) return exact;
  const header = headers?.get('retry-after') ?? /(?:"retryDelay":\s*"|try again in )([\d.]{1,12})s/.exec(body)?.[1];
  if (!header) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

export const droppedStream = (): ModelError => new ModelError('busy', 'The reply broke off before its end.');

export const filteredReply = (): ModelError =>
  new ModelError('refused', 'The server’s content filter stopped the reply. Reword the request.');

export const notAnApi = (): ModelError =>
  new ModelError('refused', 'The server’s answer is not a chat reply. Check the address in the model’s settings.');

export const abandonedReply = (reason: string): ModelError =>
  new ModelError('busy', `The server gave up on the reply (${reason}).`);

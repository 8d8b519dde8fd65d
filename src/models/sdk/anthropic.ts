import { type AnthropicProviderOptions, createAnthropic } from '@ai-sdk/anthropic';
import { type Exchange, ownData } from '../adapter.ts';
import { sdkAdapter } from './adapter.ts';

/** The API demands a limit, and counts all of it against the context. */
const DEFAULT_OUTPUT_TOKENS = 32_000;
const THINKING_TOKENS = 2048;
const CANNOT_THINK = /claude-(instant|v?2|3(?![-.]7))/;
const THINKS_ON_A_BUDGET = /claude-(3[-.]7|[a-z]+-4(?![-.][6-9]\b))/;
const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };

function thinkingOf({ model, request }: Exchange): AnthropicProviderOptions['thinking'] {
  // The API takes a temperature only with thinking off.
  if (!model.name.includes('claude-') || CANNOT_THINK.test(model.name) || model.temperature !== undefined)
    return undefined;
  if (!THINKS_ON_A_BUDGET.test(model.name)) return { type: 'adaptive', display: 'summarized' };
  // These models refuse to think in the middle of a turn that began without their thinking.
  const { messages } = request;
  const opening =
    messages[messages.findLastIndex(({ role }, at) => role === 'user' && messages[at - 1]?.role !== 'tool') + 1];
  const takesOver = opening?.role === 'assistant' && !ownData(model, opening.providerData);
  return takesOver ? undefined : { type: 'enabled', budgetTokens: THINKING_TOKENS };
}

export const anthropic = sdkAdapter({
  open: (settings, name) => createAnthropic(settings).languageModel(name),
  options(exchange, prompt, thinks) {
    const { maxOutputTokens, contextTokens } = exchange.model;
    // The system prompt, the end of the previous request, and the end of this one.
    const previousEnd = prompt.findLastIndex(({ role }) => role === 'assistant') - 1;
    const breakpoints = [0, previousEnd, prompt.length - 1];
    return {
      prompt: prompt.map((message, at) =>
        breakpoints.includes(at) ? { ...message, providerOptions: CACHED } : message,
      ),
      maxOutputTokens: maxOutputTokens ?? Math.min(DEFAULT_OUTPUT_TOKENS, Math.floor(contextTokens / 4)),
      providerOptions: { anthropic: { thinking: thinks ? thinkingOf(exchange) : undefined } },
    };
  },
});

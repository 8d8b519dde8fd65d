import { escapeMarkdown } from '../agent/escape.ts';
import type { Event } from '../agent/log/events.ts';
import { eventsInEffect, fold } from '../agent/log/fold.ts';
import type { Call } from '../agent/log/records.ts';

export interface Headings {
  user: string;
  agent: string;
  verdict: string;
}

/** A fence longer than any run of backticks in the text, so that the text cannot close it. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** The conversation as it stands, each call beside its result. What a rewind set aside is left out. */
export function markdownOf(log: Event[], headings: Headings): string {
  const state = fold(log);
  // The user's own commands are no calls of the model's, so the state does not hold their results.
  const results = new Map(log.flatMap((event) => (event.type === 'call-finished' ? [[event.call, event.result]] : [])));

  function blocksOfCall({ id, name, input }: Call): string[] {
    const result = state.calls.get(id)?.finished?.result ?? results.get(id);
    const title = `**${escapeMarkdown(name)}**${result?.failure ? ` (${result.failure})` : ''}`;
    const { command } = input;
    const asked = typeof command === 'string' ? fenced(command, 'sh') : fenced(JSON.stringify(input, null, 2), 'json');
    return [title, asked, result?.text ? fenced(result.text) : ''];
  }

  let speaker = '';
  function turnTo(next: string): string {
    const heading = next === speaker ? '' : `## ${next}`;
    speaker = next;
    return heading;
  }

  function blocksOf(event: Event): string[] {
    // A subagent's work is summed up by the result of its call.
    if (event.thread) return [];
    switch (event.type) {
      case 'user-said':
        return [turnTo(headings.user), event.text];
      case 'shell-started':
        return [
          turnTo(headings.user),
          ...blocksOfCall({ id: event.call, name: 'Bash', input: { command: event.command } }),
        ];
      case 'model-replied':
        return [turnTo(headings.agent), event.text, ...event.calls.flatMap(blocksOfCall)];
      case 'run-ended':
      case 'test-changes-accepted':
        return [`> **${headings.verdict}: ${event.verdict}.** ${escapeMarkdown(event.reason)}`];
      default:
        return [];
    }
  }

  const blocks = [`# ${escapeMarkdown(state.title) || 'AX Copilot'}`, ...eventsInEffect(log).flatMap(blocksOf)];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export const jsonLinesOf = (log: Event[]): string => log.map((event) => `${JSON.stringify(event)}\n`).join('');

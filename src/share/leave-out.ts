import type { Event } from '../agent/log/events.ts';
import type { Call, Report } from '../agent/log/records.ts';
import { mapStrings } from './json-walk.ts';

const LEFT_OUT = '[left out]';

/**
 * Drops what the log holds and no transcript shows, since the sender could not review it: messages that were never
 * sent, results that waited for a permission, and providers' opaque data.
 */
export function withoutUnseen(events: Event[]): Event[] {
  const said = new Set(events.flatMap((event) => (event.type === 'user-said' ? event.id : [])));
  return events.map((event) => {
    switch (event.type) {
      case 'message-queued':
        return said.has(event.id) ? event : { ...event, text: LEFT_OUT, images: undefined };
      case 'call-staged':
        return { ...event, result: { text: '' } };
      case 'model-replied':
        return {
          ...event,
          providerData: undefined,
          calls: event.calls.map((call) => ({ ...call, providerData: undefined })),
        };
      default:
        return event;
    }
  });
}

/** Arguments that say where or what for, and those of the tools that talk to the user. */
const PLAIN_ARGUMENTS = /^(file_path|path|pattern|glob|command|description|url|skill|cell)$/;
const TALKING_TOOLS = /^(TodoWrite|AskUserQuestion|ExitPlanMode|Agent)$/;

/** A command can carry a whole file in a here-document. */
const firstLines = <Value>(value: Value): Value => mapStrings(value, (text) => text.replace(/\n.*\S.*/s, ' …'));

function bareCall(call: Call): Call {
  if (TALKING_TOOLS.test(call.name)) return call;
  const input = Object.entries(call.input).map(([name, value]) => {
    const plain = PLAIN_ARGUMENTS.test(name) || typeof value === 'number' || typeof value === 'boolean';
    return [name, plain ? firstLines(value) : LEFT_OUT];
  });
  const problem = call.problem && { ...call.problem, message: LEFT_OUT };
  return { id: call.id, name: call.name, input: Object.fromEntries(input), problem };
}

const bareReport = (report: Report): Report => ({
  ...report,
  tests: report.tests.map((test) => ({ ...test, message: undefined })),
});

/** Keeps what the user and the model said, and what was done to which file; drops what files and tools said. */
export function withoutContents(event: Event): Event {
  switch (event.type) {
    case 'model-replied':
      return { ...event, calls: event.calls.map(bareCall) };
    case 'call-finished': {
      const { failure, exitCode, reports } = event.result;
      return { ...event, result: { text: LEFT_OUT, failure, exitCode, reports: reports?.map(bareReport) } };
    }
    case 'context-added':
    case 'history-compacted':
      return { ...event, text: LEFT_OUT };
    case 'decision-made':
      return event.call ? { ...event, message: LEFT_OUT } : firstLines(event);
    case 'hook-ran':
      return { ...event, output: LEFT_OUT, effects: { decision: event.effects.decision } };
    case 'check-ran':
      return { ...event, output: LEFT_OUT, reports: event.reports.map(bareReport) };
    case 'shell-started':
    case 'call-staged':
    case 'permission-asked':
    case 'permission-decided':
    case 'run-ended':
    case 'test-changes-accepted':
      return firstLines(event);
    default:
      return event;
  }
}

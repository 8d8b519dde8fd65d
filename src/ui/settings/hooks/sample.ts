import { matcherFits } from '../../../agent/hooks/matcher.ts';
import type { Input } from '../../../agent/log/records.ts';
import { WORKSPACE } from '../../../agent/paths.ts';
import type { HookEvent } from '../../../agent/settings/schema.ts';
import type { PlacedHook } from './describe.ts';

const file_path = `${WORKSPACE}/notes.md`;
const CALLS = [
  { tool: 'Bash', target: 'rm -r build', input: { command: 'rm -r build' } },
  { tool: 'Write', target: 'notes.md', input: { file_path, content: '# Notes\n' } },
  { tool: 'Edit', target: 'notes.md', input: { file_path, old_string: 'Notes', new_string: 'Minutes' } },
  { tool: 'Read', target: 'notes.md', input: { file_path } },
];

/** What a hook of this event gets, for the first tool that its matcher names. */
export function samplePayload({ event, matcher }: PlacedHook): Input {
  const { tool, target, input } = CALLS.find(({ tool }) => matcherFits(matcher, tool)) ?? {
    tool: matcher,
    target: '',
    input: {},
  };
  const call = { tool_name: tool, tool_input: input, tool_use_id: 'sample' };
  const stop = { stop_hook_active: false, last_assistant_message: 'The notes are written.' };
  const ruled = (permission: string, granted: boolean | null) => ({
    ...call,
    runId: 'sample',
    tool,
    target,
    permission,
    granted,
    reason: 'A sample.',
  });
  const own: Record<HookEvent, Input> = {
    SessionStart: { source: 'startup' },
    UserPromptSubmit: { prompt: 'Write the notes.' },
    PreToolUse: call,
    PermissionRequest: { ...call, permission_suggestions: [] },
    PostToolUse: { ...call, tool_response: { success: true, output: 'Done.' } },
    PostToolUseFailure: { ...call, error: 'The file was not found.', is_interrupt: false },
    PreCompact: { trigger: 'auto', custom_instructions: '' },
    Stop: stop,
    SubagentStop: stop,
    __permission_request__: ruled('ask', null),
    __permission_granted__: ruled('ask', true),
    __permission_denied__: ruled('deny', false),
  };
  return {
    session_id: 'sample',
    transcript_path: '',
    cwd: WORKSPACE,
    permission_mode: 'default',
    hook_event_name: event,
    ...own[event],
  };
}

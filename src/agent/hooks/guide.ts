// What a person who writes a hook is shown of each event.
import type { Input } from '../log/records.ts';
import { WORKSPACE } from '../paths.ts';
import type { HookEvent } from './events.ts';
import { matcherFits } from './matcher.ts';

export const WHEN_IT_RUNS: Record<HookEvent, { en: string; ko: string }> = {
  SessionStart: {
    en: 'When a session starts, resumes or has been compacted.',
    ko: '세션을 시작하거나 재개할 때, 또는 기록을 요약한 뒤에 실행합니다.',
  },
  UserPromptSubmit: {
    en: 'When you send a message. It can refuse the message, or add context.',
    ko: '메시지를 보낼 때 실행합니다. 메시지를 막거나 맥락을 더할 수 있습니다.',
  },
  PreToolUse: {
    en: 'Before a tool runs. It can block the call, or change its input.',
    ko: '도구를 쓰기 전에 실행합니다. 호출을 막거나 입력을 바꿀 수 있습니다.',
  },
  PermissionRequest: {
    en: 'When you are about to be asked. It can answer for you.',
    ko: '사용자에게 묻기 직전에 실행합니다. 대신 답할 수 있습니다.',
  },
  PostToolUse: { en: 'After a tool has succeeded.', ko: '도구가 성공한 뒤에 실행합니다.' },
  PostToolUseFailure: { en: 'After a tool has failed.', ko: '도구가 실패한 뒤에 실행합니다.' },
  PreCompact: { en: 'Before the history is summarised.', ko: '기록을 요약하기 전에 실행합니다.' },
  Stop: {
    en: 'When the model ends its turn. It can send the model back to work.',
    ko: '모델이 응답을 마칠 때 실행합니다. 작업을 계속하게 할 수 있습니다.',
  },
  SubagentStop: { en: 'When a subagent ends its turn.', ko: '하위 에이전트가 응답을 마칠 때 실행합니다.' },
  __permission_request__: {
    en: 'Before the final check of a call. It can add rules for this run.',
    ko: '권한을 최종 판단하기 전에 실행합니다. 이번 실행에만 쓸 규칙을 더할 수 있습니다.',
  },
  __permission_granted__: { en: 'After a call has been allowed.', ko: '호출이 허용된 뒤에 실행합니다.' },
  __permission_denied__: { en: 'After a call has been denied.', ko: '호출이 거부된 뒤에 실행합니다.' },
};

const file_path = `${WORKSPACE}/notes.md`;
const CALLS = [
  { tool: 'Bash', target: 'rm -r build', input: { command: 'rm -r build' } },
  { tool: 'Write', target: 'notes.md', input: { file_path, content: '# Notes\n' } },
  { tool: 'Edit', target: 'notes.md', input: { file_path, old_string: 'Notes', new_string: 'Minutes' } },
  { tool: 'Read', target: 'notes.md', input: { file_path } },
];

/** What a hook of this event gets, for the first tool that its matcher names. */
export function samplePayload({ event, matcher }: { event: HookEvent; matcher?: string }): Input {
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

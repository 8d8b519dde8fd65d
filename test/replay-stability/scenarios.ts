import { ModelError } from '../../src/agent/ports/model.ts';
import { BUILT_IN_SKILLS } from '../../src/worker/skills/built-in.ts';
import { bash, call, edit, MODEL, type Options, read, say, together, write } from '../agent/harness.ts';
import { brokenArea, workingArea } from '../agent/projects.ts';
import { hooksOn } from '../driver/hooks.ts';
import { todos } from '../driver/replies.ts';

export interface Scenario extends Options {
  prompts?: string[];
  /** How the user answers what the run waits for. Yes, unless this says otherwise. */
  answer?(waiting): { allow: boolean; text?: string; scope?: string; plan?: string };
  verdict: string;
}

const done = say('Done.');

/**
 * A model that goes by the history that it is sent, so that a repeated request gets the same reply. Each reply says
 * its own number, which a compaction may keep but cannot change. A thread plays the list that its first message names.
 */
const playing = (threads: Record<string, object[]>) => (request) => {
  const name = Object.keys(threads).find((word) => request.messages[0].text.includes(word)) as string;
  const last = request.messages.findLast(({ role }) => role === 'assistant');
  const step = last ? Number(/#(\d+)/.exec(last.text)?.[1]) + 1 : 0;
  const { text = '', calls = [] } = threads[name][step] ?? done;
  return { text: `${text} #${step}`, calls: calls.map((each, index) => ({ ...each, id: `${name}-${step}-${index}` })) };
};
const steps = (...replies) => playing({ task: replies });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const patchWith = (line) =>
  `*** Begin Patch\n*** Update File: a.txt\n*** Move to: c.txt\n-one\n+1\n*** Update File: b.txt\n${line}\n+2\n*** End Patch`;
const asking = { permissions: { defaultMode: 'default' } } as const;

export const SCENARIOS: Record<string, Scenario> = {
  'a fix, with its tests': {
    files: brokenArea,
    script: steps(
      bash('npm test'),
      read('area.js'),
      edit('area.js', 'w + h', 'w * h'),
      bash('npm test'),
      say('All tests pass.'),
    ),
    verdict: 'verified',
  },
  'a typed skill, and a called one that brings files': {
    skills: BUILT_IN_SKILLS,
    files: {
      '.claude/commands/sort.md':
        '---\nallowed-tools: Bash(node:*) Write\n---\nSort $0: !`wc -l < a.log` lines. See @a.log',
      'a.log': 'ERROR one\n',
    },
    prompts: ['/sort task'],
    script: steps(
      together(call('Skill', { skill: 'log-triage' }), call('Skill', { skill: 'error logs' })),
      bash('node /tmp/skills/log-triage/scripts/triage.mjs a.log > found.txt'),
      bash('rm a.log'),
    ),
    verdict: 'blocked',
  },
  'a patch of which a part fails, and one that is asked about': {
    files: { 'a.txt': 'one\n', 'b.txt': 'two\n' },
    settings: asking,
    script: steps(...['-three', '-two'].map((line) => call('apply_patch', { input: patchWith(line) }))),
    verdict: 'verified',
  },
  'appends that must not double': {
    script: steps(...times(16, (index) => bash(`echo ${index} >> a.txt; echo ${index} >> b.txt`))),
    verdict: 'verified',
  },
  'many files in one change': {
    script: steps(bash('for i in $(seq 1 40); do mkdir -p d$((i % 4)); echo $i >> d$((i % 4))/f$i.txt; done')),
    verdict: 'verified',
  },
  'moves, removals and a file that becomes a directory': {
    files: { 'old/a.txt': 'a', 'old/deep/b.txt': 'b', 'notes.txt': 'n', 'empty.txt': '' },
    script: steps(
      bash('mv old new'),
      bash('rm notes.txt; mkdir notes.txt; echo n > notes.txt/n.txt'),
      bash('rm -r new; echo x > empty.txt; : > none.txt'),
    ),
    verdict: 'verified',
  },
  'calls sent together, scratch files and a long output': {
    files: { 'a.txt': 'a', 'b.txt': 'b' },
    script: steps(
      together(read('a.txt'), read('b.txt'), edit('a.txt', 'a', 'aa'), bash('cat a.txt >> /tmp/t'), read('a.txt')),
      bash('seq 1 9000'),
      bash('cat /tmp/t >> b.txt; ls /tmp >> b.txt'),
    ),
    verdict: 'verified',
  },
  'questions of permission, granted and refused': {
    settings: asking,
    script: steps(write('docs/a.txt', 'a'), write('docs/b.txt', 'b'), write('no.txt', 'n'), bash('echo c >> c.txt')),
    answer: ({ call }) =>
      call.input.file_path === 'no.txt' ? { allow: false, text: 'Not there.' } : { allow: true, scope: 'session' },
    verdict: 'blocked',
  },
  'a plan that is sent back, then approved': {
    settings: { permissions: { defaultMode: 'plan' } },
    script: steps(
      write('early.txt', 'x'),
      call('AskUserQuestion', { questions: [{ question: 'Which?' }] }),
      call('ExitPlanMode', { plan: '1. Too long' }),
      call('ExitPlanMode', { plan: '1. Step 0\n2. Step 1' }),
      write('a.txt', 'a'),
      todos('completed', 'in_progress'),
      bash('echo b >> a.txt'),
      todos('completed', 'completed'),
    ),
    answer: ({ plan }) => ({ allow: !plan?.includes('long'), text: 'Shorter.' }),
    verdict: 'verified',
  },
  'hooks at every turn': {
    settings: {
      hooks: {
        SessionStart: hooksOn('startup', 'echo started'),
        UserPromptSubmit: hooksOn('', 'echo seen', 'echo prompt >> audit.log'),
        PreToolUse: hooksOn('Write', `jq -c '{updatedInput: (.tool_input | .content += "!")}'`, 'true'),
        __permission_request__: hooksOn(
          '*',
          `echo '{"updatedPermissions": {"Edit": "allow"}, "additionalContext": "granted"}'`,
        ),
        __permission_granted__: hooksOn('*', 'jq -r .target >> audit.log'),
        PostToolUse: hooksOn('*', 'echo after >> audit.log'),
        Stop: hooksOn(
          '',
          '[ "$(jq .stop_hook_active)" = true ] || { echo again >&2; exit 2; }',
          'echo stop >> audit.log',
        ),
      },
      ...asking,
    },
    script: steps(write('a.txt', 'a'), bash('echo b >> a.txt')),
    verdict: 'verified',
  },
  'repairs, remedies and the loop guard': {
    files: { 'a.txt': '\tone\n' },
    script: steps(
      call('read_file', { path: 'a.txt' }),
      call('Write', '{"file_path":"x'),
      call('invented', {}),
      edit('a.txt', '    one', '    two'),
      ...times(4, () => read('none.txt')),
    ),
    verdict: 'stuck',
  },
  'a regression that the gate sends back': {
    files: workingArea,
    script: steps(
      edit('area.js', 'w * h', 'w - h'),
      say('All tests pass.'),
      edit('area.js', 'w - h', 'h * w'),
      todos('pending'),
      done,
      todos('completed'),
    ),
    verdict: 'verified',
  },
  'a test that is weakened': {
    files: brokenArea,
    script: steps(edit('area.test.js', '12', '7'), say('All tests pass.')),
    verdict: 'unverified',
  },
  'dropped output and summaries': {
    files: {
      'AGENTS.md': 'Keep it short.',
      ...Object.fromEntries(times(12, (page) => [`p${page}.txt`, `쪽 ${page}\n`.repeat(150)])),
    },
    settings: { models: [{ ...MODEL, contextTokens: 4000 }] },
    script: steps(
      ...times(12, (page) => ({
        ...together(read(`p${page}.txt`), bash(`echo ${page} >> seen.txt`)),
        text: '메모 '.repeat(100),
      })),
    ),
    verdict: 'verified',
  },
  'subagents side by side': {
    script: playing({
      task: [
        together(call('Agent', { prompt: 'left' }), call('Agent', { prompt: 'right' })),
        bash('cat l.txt r.txt >> both.txt'),
      ],
      left: times(2, () => bash('echo l >> l.txt')),
      right: times(2, () => bash('echo r >> r.txt')),
    }),
    verdict: 'verified',
  },
  'three runs, with a mention and a document': {
    files: { '자료.txt': '매출 10' },
    prompts: ['Do the task with @자료.txt', 'Second.', 'Third.'],
    script: steps(
      write('보고서.docx', '# 보고\n\n매출 10'),
      done,
      edit('보고서.docx', '10', '20'),
      done,
      bash('echo 끝 >> 자료.txt'),
    ),
    verdict: 'verified',
  },
  'a server that refuses the key': {
    script: (request) =>
      request.messages.length > 3
        ? new ModelError('refused', 'The key is wrong.')
        : steps(bash('echo 1 >> a.txt'), bash('echo 2 >> a.txt'))(request),
    verdict: 'error',
  },
};

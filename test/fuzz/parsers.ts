// Each parser that we wrote, with the pieces of its language. For the tests of crashes and the bench of growth.
import { claimsOf } from '../../src/agent/gates/claims/index.ts';
import { readHookOutput } from '../../src/agent/hooks/output.ts';
import { parseRule } from '../../src/agent/permissions/rule.ts';
import { ModelError } from '../../src/agent/ports/model.ts';
import { resolveSettings } from '../../src/agent/settings/resolve.ts';
import { readSkill } from '../../src/agent/skills/skill.ts';
import { problemOf } from '../../src/backup/records.ts';
import { bytesOfLink } from '../../src/share/link.ts';
import { unpack } from '../../src/share/pack.ts';
import { ShareProblem } from '../../src/share/problem.ts';
import { chatStream, completeWith } from '../models/wire.ts';
import { native, repaired } from '../repair/repairing.ts';

export interface Parser {
  /** What leads the parser into each of its states. */
  openings: string[];
  pieces: string[];
  /** Throws only where the product would crash. */
  parse(text: string): unknown;
}

const refusing = (Kind: abstract new (...given: never[]) => Error) => (error: unknown) => {
  if (!(error instanceof Kind)) throw error;
};

const words = (text: string) => text.split(' ');
const COMMON = [...' \n\r\t"\'`\\/*{}[]()<>,:;=-._1a한'];
const LITERAL = [...COMMON, ...words('""" // /* */ \\n \\u “ r" null "a": {"a": "__proto__": ```')];
const MARKS = [
  ...words('<tool_call> </tool_call> <function=Read> </function> <parameter=a> </parameter> <function= <parameter='),
  ...words('<arg_key> </arg_key> <arg_value> </arg_value> </invoke> [TOOL_CALLS] [ARGS] <|channel|> <|message|> json'),
  ...words('<｜tool▁call▁begin｜> <｜tool▁sep｜> <|tool_call_begin|> to= Read( Read ~~~ <tool_response>'),
  ...['<invoke name="Read">', '<parameter name="a">', '<parameter name="a"', '{"name":"Read","arguments":{}}'],
];
const PATCH_LINES = [
  ...['*** Update File: a', '*** Add File: b', '*** Delete File: c', '*** Move to: d/e', '*** End of File', '@@'],
  ...['+x', '-y', ' z', '<<<<<<< SEARCH', '=======', '>>>>>>> REPLACE'],
].map((line) => `${line}\n`);
const SUBJECTS = ['src/a.ts', 'git commit -m "x"', 'https://a.example/b'];
const RULES = ['Bash(git * -m *)', 'Read(**/a*b/**/*.[ch])', 'WebFetch(domain:*.a.*)', 'Agent(a:*b*)'].map((rule) =>
  parseRule(rule, true),
);
const answering = (answer: () => Response | string) => completeWith(answer).catch(refusing(ModelError));

export const PARSERS: Record<string, Parser> = {
  'calls written as text': {
    openings: [
      ...words(
        '<tool_call> <function=Read> <function=Read><parameter=a> <tool_call>Read<arg_key>a</arg_key><arg_value>',
      ),
      ...words('[TOOL_CALLS]Read[ARGS]{} {"name":"Read","arguments":{"a":" Read(a= to=Read ` ```\n'),
      '<invoke name="Read"><parameter name="a">',
    ],
    pieces: [...LITERAL, ...MARKS],
    parse: (text) => repaired({ text }),
  },
  arguments: {
    openings: ['{', '{"file_path":', '{"file_path":"', '{}', '{"files":['],
    pieces: [...LITERAL, '{}', '"a",', '{"path":"a"},'],
    parse: (text) => repaired(native('Read', text)),
  },
  'values of arguments': {
    openings: ['[', '["', 'http://', 'apply_patch '],
    pieces: [...LITERAL, 'http://', '/sh'],
    parse: (text) => [
      repaired(native('shell', { command: text, workdir: text, timeout: text })),
      repaired(native('fetch', { prompt: text })),
      repaired(native('TodoWrite', { todos: [{ content: 'a', status: text }] })),
    ],
  },
  'names of tools': {
    openings: ['functions.', 'Read', 'mcp__'],
    pieces: [...COMMON, ...words('() :1 <| __ tool')],
    parse: (text) => repaired(native(text, {})),
  },
  patches: {
    openings: ['*** Update File: a\n', '*** Update File: a\n*** Move to: ', '<<<<<<< SEARCH\n'],
    pieces: [...COMMON, ...PATCH_LINES],
    parse: (text) => [
      repaired(native('apply_patch', { input: `*** Begin Patch\n${text}\n*** End Patch` })),
      repaired(native('replace_in_file', { path: 'a', diff: text })),
    ],
  },
  rules: {
    openings: ['Read(', 'Bash(', 'WebFetch(domain:', 'Agent(a:', 'mcp__'],
    pieces: [...COMMON, ...words('** ? ! ^ __ ~ [a-')],
    parse: (text) => [text, `${text})`].map((rule) => SUBJECTS.map((subject) => parseRule(rule, true)?.fits(subject))),
  },
  'what rules are held against': {
    openings: ['git ', 'https://', 'a'],
    pieces: [...COMMON, 'b', ' -m', 'ab/', '.a'],
    parse: (text) => RULES.map((rule) => [rule?.fits(text), rule?.fitsInput({ a: text })]),
  },
  links: {
    openings: ['QVhTAQ'],
    pieces: [...COMMON, ...words('%20 %0 A AAAA')],
    parse: (text) => unpack(bytesOfLink(text)).catch(refusing(ShareProblem)),
  },
  'front matter': {
    openings: ['---\n', '---\na: ', '---\na: b: c\nd:', '---\ndescription: ', '---\nallowed-tools: '],
    pieces: [...COMMON, ...words('--- &a *a | # ? !!'), 'a: ', '- ', 'a: b\n', '__proto__: ', 'toString: '],
    parse: (text) => readSkill(`${text}\n---\nBody.`, 'a'),
  },
  settings: {
    openings: ['{', '{"permissions":{"deny":[', '{"mcpServers":{"a":{"url":"', '{"checks":["', '{"mcpServers":{"'],
    pieces: [...LITERAL, '${', ...words('"Read", :- http:// @ "}}} "]} ":{}}} mcp__')],
    parse: (text) => resolveSettings({ policy: text, folder: { '.ax/settings.json': text }, trust: true }),
  },
  'output of hooks': {
    openings: ['{"updatedInput":', '{"updatedToolOutput":', '{"updatedPermissions":['],
    pieces: LITERAL,
    parse: (stdout) => readHookOutput('PreToolUse', { exitCode: 0, stdout, stderr: '' }),
  },
  'backup files': {
    openings: ['{"kind":"backup","version":1,"at":1}\n'],
    pieces: [...COMMON, '{"kind":"end"}\n', '{"kind":"events","events":[', '{},', ']}\n'],
    parse: async (text) =>
      problemOf(await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).blob()),
  },
  streams: {
    openings: ['data: ', 'data: {"choices":[{"delta":', '{'],
    pieces: [...COMMON, 'data: ', '\n\n', 'event: error\n', '[DONE]', 'data: {"choices":[{"delta":{}}]}\n\n'],
    parse: (text) => answering(() => text),
  },
  'streamed text': {
    openings: ['<think>', '</think>', '```'],
    pieces: [...COMMON, ...words('<think> </think> </th ``` <tool_call>')],
    parse: (text) => answering(() => chatStream(...(text.match(/.{1,64}/gs) ?? []).map((content) => ({ content })))),
  },
  'errors of servers': {
    openings: ['{"error":', '<title>'],
    pieces: [
      ...COMMON,
      ...words('unsupported reasoning temperature image thinking tool_call_id tools unknown <title>'),
    ],
    parse: (text) => answering(() => new Response(text, { status: 400 })),
  },
  claims: {
    openings: ['I updated ', 'All tests ', '## Changes\n', '- '],
    pieces: [...COMMON, ...words('a.ts `a.ts` ** | # 테스트 통과 수정했습니다 를 ```'), ' and ', 'tests ', 'pass '],
    parse: claimsOf,
  },
};

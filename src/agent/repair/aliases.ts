/** Our tools, each with the names that other agents, and earlier versions of ours, give it. */
const ALIASES: Record<string, string> = {
  Read: 'file_read read_file read_files read_many_files view view_file open_file cat',
  Write: 'file_write write_file write_to_file create_file',
  Edit: 'file_edit edit_file replace replace_in_file str_replace search_replace multi_edit editor apply_patch str_replace_editor str_replace_based_edit_tool',
  Glob: 'find find_files file_search ls list list_dir list_directory list_files',
  Grep: 'grep_tool grep_search search_files search_file_content search_codebase rg ripgrep',
  Bash: 'process_run shell sh shell_command run_shell_command execute_command exec_command run_command run_commands run_terminal_cmd execute_bash container.exec',
  TodoWrite: 'write_todos update_plan',
  AskUserQuestion: 'ask_user question ask_question ask_followup_question',
  ExitPlanMode: 'plan_mode_respond',
  Skill: 'skills activate_skill use_skill',
  Agent: 'task use_subagents',
  WebFetch: 'fetch fetch_web_content',
};

export const isBuiltInTool = (name: string): boolean => Object.hasOwn(ALIASES, name);

/** A name with its letter case and word separators taken out: `file_path`, `filePath` and `File-Path` are one. */
export const folded = (name: string): string => name.toLowerCase().replace(/[\s_.-]/g, '');

const BY_FOLDED_NAME = new Map(
  Object.entries(ALIASES).flatMap(([tool, aliases]) =>
    [tool, ...aliases.split(' ')].map((name) => [folded(name), tool] as const),
  ),
);

/** The built-in tool that a name or an alias stands for, in any letter case. Any other name comes back as it is. */
export const canonicalToolName = (name: string): string => BY_FOLDED_NAME.get(folded(name)) ?? name;

const FILE = 'path file filename absolute_path target_file';
const FOLDER = 'dir_path directory dir folder file_path';

/** By tool, then by our argument: the names that others give it. They hold at any depth of the arguments. */
const ARGUMENT_ALIASES: Record<string, Record<string, string>> = {
  Read: { file_path: FILE },
  Write: { file_path: FILE, content: 'contents text file_text file_content' },
  Edit: {
    file_path: FILE,
    old_string: 'old_text old_str old search find',
    new_string: 'new_text new_str new replace replacement',
    replace_all: 'allow_multiple',
  },
  Glob: { pattern: 'glob glob_pattern file_pattern query', path: FOLDER },
  Grep: {
    pattern: 'regex query',
    path: `${FOLDER} file`,
    glob: 'include include_pattern file_pattern',
    '-i': 'ignore_case case_insensitive',
    '-C': 'context',
    head_limit: 'limit max_results',
  },
  Bash: { command: 'cmd script', timeout: 'timeout_ms', run_in_background: 'is_background' },
  TodoWrite: { todos: 'plan steps items tasks', content: 'description step task title subject text' },
  AskUserQuestion: { options: 'choices', multiSelect: 'multiple' },
  ExitPlanMode: { plan: 'response' },
  Skill: { skill: 'name skill_name command', args: 'arguments' },
  Agent: { prompt: 'task', subagent_type: 'agent agent_type' },
};

/** Whether `given` is another name for the tool's argument `ours`. */
export const isArgumentAlias = (tool: string, ours: string, given: string): boolean =>
  Object.hasOwn(ARGUMENT_ALIASES, tool) &&
  Object.entries(ARGUMENT_ALIASES[tool] ?? {}).some(
    ([name, aliases]) => name === ours && aliases.split(' ').some((alias) => folded(alias) === folded(given)),
  );

/** Other agents' words for the state of a step. */
export const VALUE_ALIASES = new Map([
  ['done', 'completed'],
  ['complete', 'completed'],
  ['todo', 'pending'],
  ['notstarted', 'pending'],
  ['doing', 'in_progress'],
]);

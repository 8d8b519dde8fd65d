/** One turn of the scripted model. */
export interface Reply {
  text?: string;
  reasoning?: string;
  /** `input` is an object, or the exact text of the call's arguments. */
  calls?: { name: string; input: unknown }[];
  /** Sent after `text`, each piece as it comes: for a slow, held or endless stream. */
  stream?: AsyncIterable<string>;
  /** Refuses the request. */
  error?: { status: number; message: string };
}

export const say = (text: string): Reply => ({ text });
export const call = (name: string, input: unknown): Reply => ({ calls: [{ name, input }] });
export const together = (...replies: Reply[]): Reply => ({ calls: replies.flatMap(({ calls = [] }) => calls) });

export const bash = (command: string) => call('Bash', { command });
export const read = (path: string) => call('Read', { file_path: path });
export const write = (path: string, content: string) => call('Write', { file_path: path, content });
export const edit = (path: string, from: string, to: string) =>
  call('Edit', { file_path: path, old_string: from, new_string: to });
export const todos = (...statuses: string[]) =>
  call('TodoWrite', { todos: statuses.map((status, index) => ({ content: `Step ${index}`, status })) });

import type { SyncFiles } from '../program.ts';
import type { Files } from '../protocol.ts';

export type Reader = Pick<SyncFiles, 'stat' | 'list' | 'read'>;

/** Thrown by a `Reader` at a path that it has yet to fetch. */
export class NotLoaded {
  readonly path: string;
  constructor(path: string) {
    this.path = path;
  }
}

/** Runs `work` again after loading each path that its reader lacked. */
export async function untilLoaded<Result>(work: () => Result, load: (path: string) => Promise<void>): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await load(error.path);
    }
  }
}

/** For work on files that can only be awaited, as the shell's are. The result remembers what it has fetched. */
export function readingFrom(files: Files): <Result>(work: (reader: Reader) => Result) => Promise<Result> {
  const answers = new Map<string, PromiseSettledResult<unknown>>();
  const asking = (call: keyof Reader) => (path: string) => {
    const answer = answers.get(`${call} ${path}`);
    if (!answer) throw new NotLoaded(`${call} ${path}`);
    if (answer.status === 'rejected') throw answer.reason;
    return answer.value as never;
  };
  const reader = { stat: asking('stat'), list: asking('list'), read: asking('read') };
  async function load(question: string): Promise<void> {
    const [call, ...path] = question.split(' ');
    const [answer] = await Promise.allSettled([files[call as keyof Reader](path.join(' '))]);
    answers.set(question, answer);
  }
  return (work) => untilLoaded(() => work(reader), load);
}

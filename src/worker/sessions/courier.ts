import type { Command } from '../../agent/command.ts';
import { messageOf } from '../../agent/failure.ts';
import type { Halt } from '../../agent/log/summary.ts';

/** The lock may be passing between two other tabs, so a command is repeated until one of them has it. */
const REPEAT_MS = 150;

type Letter =
  | { kind: 'command'; id: string; session: string; command: Command }
  | { kind: 'taken'; id: string }
  | { kind: 'done'; id: string; halt: Halt }
  | { kind: 'failed'; id: string; message: string }
  | { kind: 'who-drives'; session: string };

export interface Owner {
  /** Undefined when this tab is not the session's writer. */
  perform(session: string, command: Command): Promise<Halt> | undefined;
  announce(session: string): void;
}

/** Carries commands to the tab that writes a session, and their results back. */
export function createCourier(owner: Owner) {
  const channel = new BroadcastChannel('ax-commands');
  const post = (letter: Letter) => channel.postMessage(letter);
  const sent = new Map<string, (letter: Letter) => void>();
  const taken = new Set<string>();

  channel.onmessage = ({ data: letter }: MessageEvent<Letter>) => {
    if (letter.kind === 'who-drives') return owner.announce(letter.session);
    const { id } = letter;
    if (letter.kind !== 'command') return sent.get(id)?.(letter);
    const performing = taken.has(id) ? undefined : owner.perform(letter.session, letter.command);
    if (!performing) return;
    taken.add(id);
    post({ kind: 'taken', id });
    performing
      .then(
        (halt) => post({ kind: 'done', id, halt }),
        (error) => post({ kind: 'failed', id, message: messageOf(error) }),
      )
      .finally(() => taken.delete(id));
  };

  return {
    askWhoDrives: (session: string) => post({ kind: 'who-drives', session }),

    /** `result` stays pending if no other tab takes the command, or if the one that took it dies. */
    forward(session: string, command: Command): { result: Promise<Halt>; stop(): void } {
      const id = crypto.randomUUID();
      const { promise, resolve, reject } = Promise.withResolvers<Halt>();
      const send = () => post({ kind: 'command', id, session, command });
      const timer = setInterval(send, REPEAT_MS);
      sent.set(id, (letter) => {
        clearInterval(timer);
        if (letter.kind === 'done') resolve(letter.halt);
        if (letter.kind === 'failed') reject(new Error(letter.message));
      });
      send();
      const stop = () => {
        clearInterval(timer);
        sent.delete(id);
      };
      return { result: promise, stop };
    },
  };
}

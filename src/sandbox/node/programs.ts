import type { Program } from '../program.ts';
import { python } from '../python/python.ts';
import { jest } from '../testing/jest.ts';
import { mocha } from '../testing/mocha.ts';
import { node } from '../testing/node-command.ts';
import { vitest } from '../testing/vitest.ts';
import { UsageError } from './errors.ts';
import { tsc } from './tsc.ts';

const explained =
  (program: Program): Program =>
  async (host) => {
    try {
      return await program(host);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      host.stderr(`${host.argv[0]}: ${error.message}\n`);
      return 1;
    }
  };

export const programs: Record<string, Program> = Object.fromEntries(
  Object.entries({
    node,
    tsx: node,
    'ts-node': node,
    jest,
    mocha,
    vitest,
    tsc,
    python3: python,
    python,
    pytest: python,
  }).map(([name, program]) => [name, explained(program)]),
);

import type { OptionList, Parsed } from '../shell/options.ts';
import type { Repository } from './repository.ts';

export interface Subcommand {
  options: OptionList;
  /** What it prints. It fails by throwing a `Refusal`. */
  run(
    options: Parsed,
    repository: Repository,
  ): Promise<string | { stdout?: string; stderr?: string; exitCode?: number }>;
}

export const lines = (list: string[], end = '\n'): string => list.map((line) => line + end).join('');

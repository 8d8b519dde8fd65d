/** One way to break the product, and how the gate must then stop. */
interface Fault {
  file: string;
  sound: string;
  broken: string;
  /** The gate's arguments. It must stop at `stage`. */
  args: string[];
  stage: string;
  /** What the checklist must say. */
  evidence: RegExp;
}

export const FAULTS: Record<string, Fault> = {
  // The build still succeeds, and only warns.
  warning: {
    file: 'src/agent/shell-word.ts',
    sound: 'export const',
    broken: "eval('1');\nexport const",
    args: [],
    stage: 'build',
    evidence: /The build warned: .*direct `eval`.*/,
  },
  // A change set that a kill cut short is taken for written.
  mismatch: {
    file: 'src/agent/log/apply.ts',
    sound: 'await folder.apply(',
    broken: 'if (!recovering) await folder.apply(',
    args: ['ReplayStability', '--only', 'moves, removals'],
    stage: 'ReplayStability',
    evidence: /\| moves, removals.* \| \d+ \| [1-9]\d* \|/,
  },
  // Of two hooks that change a call's input, the second is ignored.
  scenario: {
    file: 'src/agent/pipeline/call-hooks.ts',
    sound: '.findLast(({ effects }) => effects.input)',
    broken: '.find(({ effects }) => effects.input)',
    args: ['build', 'ParityBenchmark', '--only', 'hook input mutation'],
    stage: 'ParityBenchmark',
    evidence: /hook input mutation\n.*expected 'text first' to be 'text first second'/,
  },
};

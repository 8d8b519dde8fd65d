import type { Input } from '../log/records.ts';
import { canonicalToolName } from '../repair/aliases.ts';
import { textOf } from '../values.ts';
import { commandPattern, domainPattern, type Match, pathPattern, wildcard } from './patterns.ts';

const READERS = ['Read', 'Grep', 'Glob'];
const WRITERS = ['Edit', 'Write'];

/** `Tool` or `Tool(specifier)`, as in Claude Code. */
export interface Rule {
  text: string;
  tool: string;
  /** Unset when the rule is about every call of its tool. */
  specifier?: string;
  /** What it governs beside its tool's calls, whichever tool does it. */
  governs?: 'reads' | 'changes' | 'commands';
  namesTool(name: string): boolean;
  /** Whether it fits a short path, a command line, or a call's target, as its tool has it. */
  fits: Match;
  /** For `Tool(argument:value)`. */
  fitsInput(input: Input): boolean;
}

/** `broad` is for rules that restrict: where a pattern can be read two ways, they take the wider one. */
export function parseRule(text: string, broad = false): Rule | undefined {
  const [, spelled, inside] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (!spelled) return undefined;
  const tool = spelled.startsWith('mcp__') ? spelled : canonicalToolName(spelled);
  const specifier = inside?.trim() && inside.trim() !== '*' ? inside.trim() : undefined;
  const governs = governedBy(tool, specifier);
  const wholeServer = /^mcp__(?:(?!__).)+$/.test(tool) ? wildcard(`${tool}__*`) : undefined;
  const named = wildcard(tool);
  const [, argument, value = ''] = /^(\w+):(?!\*$)(.+)$/s.exec(specifier ?? '') ?? [];
  const fitsValue = wildcard(value.trim());
  return {
    text,
    tool,
    specifier,
    governs,
    namesTool: (name) => named(name) || Boolean(wholeServer?.(name)),
    fits: specifier === undefined ? () => true : patternOf(specifier, governs, broad),
    fitsInput: (input) =>
      argument !== undefined &&
      Object.hasOwn(input, argument) &&
      fitsValue([input[argument]].flat().map(textOf).join()),
  };
}

function governedBy(tool: string, specifier: string | undefined): Rule['governs'] {
  if (tool === 'Bash') return 'commands';
  if (WRITERS.includes(tool)) return 'changes';
  if (tool === 'Read' || (specifier && READERS.includes(tool))) return 'reads';
}

function patternOf(specifier: string, governs: Rule['governs'], broad: boolean): Match {
  if (governs === 'reads' || governs === 'changes') return pathPattern(specifier, broad);
  return !governs && specifier.startsWith('domain:')
    ? domainPattern(specifier.slice('domain:'.length))
    : commandPattern(specifier);
}

import type { z } from 'zod';
import type { CallResult, Dispatch, Hash, Input, Question, Step } from '../log/records.ts';
import type { Settings } from '../settings/schema.ts';
import type { Blobs, Layer } from './files.ts';
import type { Sandbox } from './sandbox.ts';

export interface ToolContext {
  /** This call's own layer. What the tool writes here is its change set. */
  layer: Layer;
  blobs: Blobs;
  sandbox: Sandbox;
  settings: Settings;
  signal: AbortSignal;
  /** The content that the model last saw at a short path. */
  seen(shortPath: string): Hash | undefined;
  /** How much of a result the model will be shown. */
  resultCharacters: number;
  /** A line for the screen while the call runs. */
  progress(text: string): void;
}

/** What a tool asks the loop to do for it. */
export type ToolEffect =
  | { type: 'steps'; steps: Step[] }
  | { type: 'question'; questions: Question[] }
  | { type: 'plan'; plan: string }
  | { type: 'skill'; name: string; args: string }
  | { type: 'subagent'; agent?: string; prompt: string };

/** `text` may be of any length: the pipeline cuts it for the model, and keeps it whole. */
export interface ToolResult extends Omit<CallResult, 'whole'> {
  commands?: Dispatch[];
  redirects?: string[];
  effect?: ToolEffect;
  /** What the tool mended to make the call work, such as a near-miss edit. Each is logged as a decision. */
  repairs?: { kind: string; message: string }[];
}

export interface Tool<Arguments = Input> {
  name: string;
  description: string;
  /** For the compact profile: a few words, and the only arguments offered. A tool without it is left out there. */
  brief?: { description: string; arguments: string[] };
  /** Arguments that models send out of habit. They work, and no request spends tokens on them. */
  unlisted?: string[];
  schema: z.ZodType<Arguments>;
  /** The JSON Schema that is offered, where it does not come from `schema`. */
  parameters?: Input;
  /** `look` reads the folder, `change` may write on the layer, `talk` is to the user or the loop. */
  kind: 'look' | 'change' | 'talk' | 'outside';
  /** An outside tool that says it changes nothing. */
  readOnly?: boolean;
  /** Callable, but left out of the list that is offered: the model finds it by a search. */
  deferred?: boolean;
  /** The call that this one stands for. It is replaced by that call before any hook or rule sees it. */
  standsFor?(input: Arguments): { name: string; input: Input };
  /** What the call is aimed at: a short path, a command, a URL, a name. Rules such as `Skill(name)` match it. */
  target(input: Arguments): string;
  /** Throws a `Failure`, or returns one in `failure` when there is output to show. */
  run(input: Arguments, context: ToolContext): Promise<ToolResult>;
}

/** Infers a tool's arguments from its schema, then forgets them, so that tools fit in one list. */
export const defineTool = <Arguments>(tool: Tool<Arguments>): Tool => tool as unknown as Tool;

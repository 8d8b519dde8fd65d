/** One event's entry in the settings. A string stands for a command hook. */
export const hooksOn = (matcher: string, ...hooks) => [
  { matcher, hooks: hooks.map((hook) => (typeof hook === 'string' ? { type: 'command', command: hook } : hook)) },
];

/** A command hook that prints this output. */
export const printJson = (output: object) => `echo '${JSON.stringify(output)}'`;

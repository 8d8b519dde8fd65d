export const nodeError = (code: string, message: string, type: ErrorConstructor = Error): Error =>
  Object.assign(new type(message), { code });

export const unavailable = (what: string, advice: string): Error =>
  nodeError('ERR_NOT_IN_SANDBOX', `${what} is not available in this sandbox. ${advice}`);

export const NO_NETWORK =
  'Code here has no network and cannot listen on a port. Call the logic directly, or mock this in tests.';
export const RUN_ELSEWHERE = 'Do without it, or tell the user to run this on their own machine.';

/** A command line or a configuration that cannot be run. Only its message is printed. */
export class UsageError extends Error {}

import type { PermissionMode } from '../log/records.ts';
import type { State } from '../log/state.ts';
import type { ResolvedSettings } from '../settings/layers.ts';
import { permittedMode } from '../settings/resolve.ts';

const STRICTEST_FIRST: PermissionMode[] = ['plan', 'dontAsk', 'default', 'acceptEdits', 'bypassPermissions'];

/** A hook's mode lasts for its run and cannot lift plan mode. Nothing is looser than a mode that the policy sets. */
export function modeInForce({ mode, run }: State, { settings, locked }: ResolvedSettings): PermissionMode {
  const { defaultMode } = settings.permissions;
  const chosen = mode ?? defaultMode;
  const wanted = permittedMode(settings, chosen === 'plan' || run?.ended ? chosen : (run?.hookMode ?? chosen));
  if (!locked.includes('permissions.defaultMode')) return wanted;
  const loosest = defaultMode === 'plan' ? 'default' : defaultMode;
  return STRICTEST_FIRST.indexOf(wanted) > STRICTEST_FIRST.indexOf(loosest) ? loosest : wanted;
}

import type { WorkspaceInfo } from '../../worker/api/workspaces.ts';
import { ax } from '../../worker/connect.ts';
import { type Query, useQuery } from '../data/use-query.ts';

export const useWorkspaces = (): Query<WorkspaceInfo[]> => useQuery(() => ax.workspaces(), [], ['workspaces']);

/** Undefined until it is known, and null for a folder that has been forgotten. */
export function useWorkspace(id: string): WorkspaceInfo | null | undefined {
  const { value } = useWorkspaces();
  return value && (value.find((workspace) => workspace.id === id) ?? null);
}

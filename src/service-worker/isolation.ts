import { MODELS_FOLDER } from '../models/on-device/folder.ts';

async function hasStoredModel(): Promise<boolean> {
  try {
    return Boolean(await (await navigator.storage.getDirectory()).getDirectoryHandle(MODELS_FOLDER));
  } catch {
    return false;
  }
}

/**
 * Only an isolated page has threads, which an on-device model needs on a CPU, and few hosts send these headers.
 * The folder outlives its models, so an isolated page never meets a frame that lacks them.
 */
export async function isolatedIfWanted(request: Request, response: Response): Promise<Response> {
  if (request.mode !== 'navigate' || !(await hasStoredModel())) return response;
  const headers = new Headers(response.headers);
  headers.set('cross-origin-opener-policy', 'same-origin');
  // `require-corp` would block the probe that tells a server that is down from one that lacks CORS.
  headers.set('cross-origin-embedder-policy', 'credentialless');
  return new Response(response.body, { status: response.status, headers });
}

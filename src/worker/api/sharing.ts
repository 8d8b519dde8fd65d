import { LIMITS } from '../../agent/limits.ts';
import type { Hash } from '../../agent/log/records.ts';
import { secretsOf } from '../../agent/settings/secrets.ts';
import { readEvents } from '../../db/log-store.ts';
import type { SharePreview } from '../../share/prepare.ts';
import type { ShareOptions } from '../../share/shared-session.ts';
import { readableText } from '../../workspace/readable-text.ts';
import type { Services } from '../services.ts';
import { noSuchSession } from '../sessions/host.ts';

export interface SharingApi {
  /** The session as a link, a file or an export will hold it, with secrets removed. It only reads. */
  previewShare(session: string, options?: ShareOptions): Promise<SharePreview>;
  /** An address of this app whose fragment holds that. */
  shareLink(session: string, options?: ShareOptions & { passphrase?: string }): Promise<string>;
}

export function sharingApi({ db, settings, baseUrl }: Pick<Services, 'db' | 'settings' | 'baseUrl'>): SharingApi {
  async function previewShare(session: string, options?: ShareOptions): Promise<SharePreview> {
    const summary = await db.sessions.get(session);
    if (!summary) throw noSuchSession(session);
    const resolved = await settings.refresh(summary.workspace);
    // Unread, they could forbid sharing, or hold keys that would then stay in.
    const unread = resolved.problems.find(({ fatal, layer }) => fatal && layer !== 'folder');
    if (unread) throw new Error(unread.message);
    if (!resolved.settings.sharing) {
      const by = resolved.locked.includes('sharing') ? 'by the administrator’s policy' : 'in the settings';
      throw new Error(`Sharing is switched off ${by}.`);
    }

    const events = await readEvents(db, session, 1, summary.seq);
    const bytes = async (hash: Hash) => (await db.blobs.get(hash))?.bytes;
    const text = async (path: string, hash: Hash) => {
      const content = await bytes(hash);
      return content && readableText(path, content, resolved.settings.legacyEncoding).catch(() => undefined);
    };
    const secrets = [resolved.settings, ...Object.values(resolved.layers)].flatMap(secretsOf);
    const { prepareShare } = await import('../../share/prepare.ts');
    return prepareShare({ events, secrets, bytes, text }, options);
  }

  return {
    previewShare,
    async shareLink(session, options) {
      const [{ pack }, { linkTo }] = await Promise.all([import('../../share/pack.ts'), import('../../share/link.ts')]);
      const link = linkTo(baseUrl, await pack((await previewShare(session, options)).session, options?.passphrase));
      if (link.length <= LIMITS.linkCharacters) return link;
      const most = LIMITS.linkCharacters.toLocaleString('en');
      throw new Error(`A browser opens links of up to ${most} characters. Leave out the contents, or share a file.`);
    },
  };
}

import { fromBase64 } from '@exodus/bytes/base64.js';
import { type ComponentProps, useMemo } from 'react';
import type { Change, Content, Hash } from '../../agent/log/records.ts';
import type { SharedSession } from '../../share/shared-session.ts';
import { ContentSource } from '../data/content-source.ts';
import { translate } from '../i18n/language.ts';
import { Player } from '../replay/player.tsx';
import { messages } from './messages.ts';

/** Reads from the shared session alone: nothing in it can name this browser's own content. */
function sourceOf({ contents }: SharedSession) {
  const find = (hash: Hash) => {
    const content = contents[hash];
    if (!content) throw new Error(translate(messages).leftOut);
    return content;
  };
  const textOf = (side: Content) => {
    const content = side && side !== 'directory' ? find(side) : {};
    return 'text' in content ? (content.text as string) : undefined;
  };
  return {
    async content(hash: Hash) {
      const content = find(hash);
      return 'text' in content ? new TextEncoder().encode(content.text) : fromBase64(content.image);
    },
    changeTexts: async ({ before, after }: Change) => ({ before: textOf(before), after: textOf(after) }),
  };
}

type Props = Omit<ComponentProps<typeof Player>, 'log'> & { session: SharedSession };

export function SharedPlayer({ session, ...rest }: Props) {
  const source = useMemo(() => sourceOf(session), [session]);
  return (
    <ContentSource value={source}>
      <Player log={session.events} {...rest} />
    </ContentSource>
  );
}

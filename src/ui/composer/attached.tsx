import { X } from 'lucide-react';
import type { Draft } from '../../worker/api/drafts.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { Thumbnail } from '../transcript/images.tsx';
import { messages } from './messages.ts';
import { PasteChip } from './paste-chip.tsx';

/** The images and the long pastes that will go with the typed words. */
export default function Attached({ draft, onDraft }: { draft: Draft; onDraft(draft: Draft): void }) {
  const t = useMessages(messages);
  const { text, images, pastes = [] } = draft;
  const without = (pasted: string) => ({ ...draft, pastes: pastes.filter((other) => other !== pasted) });
  return (
    <>
      {images.length > 0 && (
        <div className="composer-images row wrap">
          {images.map((image) => (
            <div key={image.hash} className="composer-image">
              <Thumbnail image={image} />
              <IconButton
                icon={X}
                label={t.removeImage}
                variant="plain"
                small
                onClick={() => onDraft({ ...draft, images: images.filter((other) => other !== image) })}
              />
            </div>
          ))}
        </div>
      )}
      {pastes.length > 0 && (
        <div className="composer-pastes stack tight">
          {pastes.map((pasted) => (
            <PasteChip
              key={pasted}
              text={pasted}
              onUnfold={() =>
                onDraft({ ...without(pasted), text: text.trim() ? `${text.trimEnd()}\n\n${pasted}` : pasted })
              }
              onRemove={() => onDraft(without(pasted))}
            />
          ))}
        </div>
      )}
    </>
  );
}

import { use, useState } from 'react';
import type { Image } from '../../agent/log/records.ts';
import { ContentSource } from '../data/content-source.ts';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Dialog } from '../kit/dialog.tsx';
import { Picture } from '../kit/picture.tsx';
import { messages } from './messages.ts';

export function Thumbnail({ image: { hash, mediaType } }: { image: Image }) {
  const t = useMessages(messages);
  const source = use(ContentSource);
  const [enlarged, setEnlarged] = useState(false);
  const { value: blob } = useQuery(async () => new Blob([await source.content(hash)], { type: mediaType }), [hash]);
  return (
    <>
      <button type="button" className="thumbnail" aria-label={t.image} onClick={() => setEnlarged(true)}>
        {blob && <Picture blob={blob} alt="" />}
      </button>
      {enlarged && blob && (
        <Dialog title={t.image} wide onClose={() => setEnlarged(false)}>
          <Picture blob={blob} alt={t.image} className="picture" />
        </Dialog>
      )}
    </>
  );
}

export function Images({ images = [] }: { images?: Image[] }) {
  if (images.length === 0) return null;
  return (
    <div className="row wrap">
      {images.map((image) => (
        <Thumbnail key={image.hash} image={image} />
      ))}
    </div>
  );
}

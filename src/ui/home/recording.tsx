import { z } from 'zod';
import { SharedSession } from '../../share/shared-session.ts';
import { useQuery } from '../data/use-query.ts';
import { type Language, useLanguage, useMessages } from '../i18n/language.ts';
import { SharedPlayer } from '../share/shared-player.tsx';
import { messages } from './messages.ts';

/** Written by `scripts/record-demo.ts`, and never by hand. */
const RECORDINGS = import.meta.glob('../../../samples/recordings/*.json', { import: 'default' });
const Recorded = z.object({ model: z.string(), session: SharedSession });

async function load(language: Language) {
  const of = (language: Language) => RECORDINGS[`../../../samples/recordings/${language}.json`];
  return Recorded.parse(await (of(language) ?? of('en'))?.());
}

export default function Recording() {
  const t = useMessages(messages);
  const language = useLanguage();
  const { value } = useQuery(() => load(language), [language]);
  const moving = !matchMedia('(prefers-reduced-motion)').matches;
  return (
    value && (
      <figure className="recording stack" aria-label={t.recording}>
        <div>
          <SharedPlayer session={value.session} from={moving ? 0 : undefined} autoplay={moving} inset />
        </div>
        <figcaption className="small muted">{t.recordedWith(value.model)}</figcaption>
      </figure>
    )
  );
}

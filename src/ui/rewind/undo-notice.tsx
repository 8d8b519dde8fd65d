import { Undo2 } from 'lucide-react';
import type { Event } from '../../agent/log/events.ts';
import type { Summary } from '../../agent/log/summary.ts';
import { ax } from '../../worker/connect.ts';
import { openDialog } from '../app/dialogs.tsx';
import { useQuery } from '../data/use-query.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Notice } from '../kit/notice.tsx';
import { GoBackDialog } from './go-back-dialog.tsx';
import { messages } from './messages.ts';

/** What a rewind may log after its own event. */
const AFTERMATH: Event['type'][] = [
  'mode-changed',
  'model-chosen',
  'context-added',
  'changes-accepted',
  'changes-settled',
];

/** The rewind that was the last thing to happen, if it took place. */
async function latestRewind({ id, status }: Summary) {
  if (status !== 'idle') return undefined;
  const tail = await ax.page(id, { limit: AFTERMATH.length + 1 });
  const last = tail.findLast((event) => !AFTERMATH.includes(event.type) || ('problem' in event && event.problem));
  if (last?.type !== 'rewound') return undefined;
  if (tail.at(-1)?.type === 'changes-accepted') return 'unfinished';
  // One that goes back no steps is how a fork ends the run that it was cut from.
  return last.undo || last.to === last.seq - 1 ? undefined : last;
}

/** Offers to undo a rewind, until the session goes on, or to finish one that a kill cut short. */
export default function UndoNotice({ summary }: { summary: Summary }) {
  const t = useMessages(messages);
  const rewound = useQuery(() => latestRewind(summary), [summary.id, summary.status === 'idle' && summary.seq]).value;
  if (!rewound) return null;
  if (rewound === 'unfinished') {
    const finish = (
      <Button small onClick={() => ax.resume(summary.id)}>
        {t.finish}
      </Button>
    );
    return <Notice action={finish}>{t.unfinished}</Notice>;
  }
  const { seq, conversation, files } = rewound;
  const undo = () =>
    openDialog((onClose) => (
      <GoBackDialog
        {...{ summary, onClose }}
        title={t.undoTitle}
        confirm={t.undo}
        target={() => seq - 1}
        parts={{ conversation, files }}
      >
        {conversation && <p>{t.undoHint}</p>}
      </GoBackDialog>
    ));
  const action = (
    <Button small icon={Undo2} onClick={undo}>
      {t.undo}
    </Button>
  );
  return <Notice action={action}>{t.rewound(conversation, files)}</Notice>;
}

import { Download } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import type { Call, CallResult } from '../../agent/log/records.ts';
import { ContentSource } from '../data/content-source.ts';
import { ChangeList } from '../diff/change-view.tsx';
import { useMessages } from '../i18n/language.ts';
import { useWorkerWords } from '../i18n/worker-words.ts';
import { Button } from '../kit/button.tsx';
import { download } from '../kit/download.ts';
import { Code } from '../markdown/code.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { Steps } from '../plan/steps.tsx';
import { ReportView } from '../receipt/report-view.tsx';
import { CallInput } from './call-input.tsx';
import { Images } from './images.tsx';
import { type CallItem, changesOf, lastOf } from './items.ts';
import { messages } from './messages.ts';
import { wordRuling } from './note-words.ts';
import { lookOf } from './tool-look.ts';

export function Output({ result }: { result: CallResult }) {
  const t = useMessages(messages);
  const source = use(ContentSource);
  const [whole, setWhole] = useState<string>();
  const worded = useWorkerWords();
  const { whole: hash, images, failure } = result;
  // What a program printed stays as it is.
  const text = failure && failure !== 'failed' && failure !== 'time-out' ? worded(result.text) : result.text;
  return (
    <>
      {text && (
        <div className="card-scroll">
          <Code text={(whole ?? text).replace(/^\n+/, '')} />
        </div>
      )}
      <Images images={images} />
      {hash && (
        <div className="row">
          {whole === undefined && (
            <Button small onClick={async () => setWhole(new TextDecoder().decode(await source.content(hash)))}>
              {t.wholeOutput}
            </Button>
          )}
          <Button small icon={Download} onClick={async () => download('output.txt', await source.content(hash))}>
            {t.saveOutput}
          </Button>
        </div>
      )}
    </>
  );
}

/** A call whose own view says all that its arguments and its result would. */
function conversationOf({ events }: CallItem): ReactNode {
  const [proposed, decided] = [lastOf(events, 'plan-proposed'), lastOf(events, 'plan-decided')];
  const questions = lastOf(events, 'question-asked')?.questions.map(({ question }) => question);
  const text = decided?.plan ?? proposed?.plan ?? questions?.join('\n\n');
  const reply = decided?.comment ?? lastOf(events, 'question-answered')?.text;
  if (text !== undefined)
    return (
      <>
        <Markdown text={text} />
        {reply && <p className="user-message prose">{reply}</p>}
      </>
    );
  const steps = lastOf(events, 'steps-set')?.steps;
  return steps && <Steps steps={steps} />;
}

/** Whether a call's one argument is short enough to be read on its card's line, even on a phone. */
const lineSaysIt = (call: Call) => Object.keys(call.input).length === 1 && /^.{1,24}$/.test(lookOf(call).target);

export default function CallDetail({ item, children }: { item: CallItem; children?: ReactNode }) {
  const t = useMessages(messages);
  const result = lastOf(item.events, 'call-finished')?.result;
  const ruling = lastOf(item.events, 'permission-decided')?.ruling;
  const changes = changesOf(item);
  const diffSaysIt = changes.length > 0 && item.call.name !== 'Bash';
  return (
    <div className="stack">
      {conversationOf(item) || (
        <>
          {!diffSaysIt && item.items.length === 0 && !lineSaysIt(item.call) && <CallInput call={item.call} />}
          {children}
          {changes.length > 0 && <ChangeList changes={changes} />}
          {result?.reports && <ReportView reports={result.reports} />}
          {result && (result.failure || (!diffSaysIt && item.items.length === 0)) && <Output result={result} />}
        </>
      )}
      {ruling?.behavior === 'allow' && !ruling.rule && <p className="small muted">{wordRuling(ruling, t)}</p>}
    </div>
  );
}

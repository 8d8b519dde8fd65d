import type { ReactNode } from 'react';
import type { SettingsProblem } from '../../agent/settings/layers.ts';
import { useMessages } from '../i18n/language.ts';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';

type Problem = Omit<SettingsProblem, 'layer'>;

function ProblemList({ problems }: { problems: Problem[] }) {
  const t = useMessages(messages);
  return (
    <ul className="plain-list stack tight">
      {[...new Map(problems.map((problem) => [`${problem.file} ${problem.message}`, problem]))].map(
        ([key, { kind, file, message }]) => (
          <li key={key}>
            <span className="field-label">{t.kinds[kind]}</span> {file && <code className="muted">{file}</code>}
            <div className="small muted">{message}</div>
          </li>
        ),
      )}
    </ul>
  );
}

/** What stops runs is spelled out. The rest is counted, and opens to its list. */
export function Problems({ problems, open, action }: { problems: Problem[]; open?: boolean; action?: ReactNode }) {
  const t = useMessages(messages);
  const fatal = problems.filter((problem) => problem.fatal);
  const others = problems.filter((problem) => !problem.fatal);
  return (
    <>
      {fatal.length > 0 && (
        <Notice tone="bad" title={t.runsStop} action={action}>
          <ProblemList problems={fatal} />
        </Notice>
      )}
      {others.length > 0 && (
        <Notice tone="warn" action={action}>
          <details open={open}>
            <summary>{t.problems(others.length)}</summary>
            <div className="setting-scroll">
              <ProblemList problems={others} />
            </div>
          </details>
        </Notice>
      )}
    </>
  );
}

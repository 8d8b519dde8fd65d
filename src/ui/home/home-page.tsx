import { lazy } from 'react';
import { useSettings } from '../data/use-settings.ts';
import { FolderChooser } from '../folders/folder-chooser.tsx';
import { useMessages } from '../i18n/language.ts';
import { Loaded } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { messages } from './messages.ts';
import { Samples } from './samples.tsx';
import './home.css';

const FirstRun = lazy(() => import('./first-run.tsx'));

export default function HomePage() {
  const t = useMessages(messages);
  return (
    <div className="page home-page">
      <Loaded query={useSettings()}>
        {(resolved) => {
          const fatal = resolved.problems.find((problem) => problem.fatal);
          if (resolved.settings.models.length === 0 && !fatal) return <FirstRun {...resolved} />;
          return (
            <div className="home stack">
              <h1>{t.choose}</h1>
              <p className="home-lead muted">{t.chooseLead}</p>
              {fatal && <Notice tone="bad">{fatal.message}</Notice>}
              <FolderChooser />
              <Samples />
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}

import { ax } from '../../worker/connect.ts';
import { useSettings } from '../data/use-settings.ts';
import { FolderChooser } from '../folders/folder-chooser.tsx';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Loaded } from '../kit/empty-state.tsx';
import { Notice } from '../kit/notice.tsx';
import { ModelForm } from '../models/model-form.tsx';
import { messages } from './messages.ts';
import './home.css';

export default function HomePage() {
  const t = useMessages(messages);
  const other =
    useLanguage() === 'ko' ? ({ id: 'en', name: 'English' } as const) : ({ id: 'ko', name: '한국어' } as const);
  return (
    <Loaded query={useSettings()}>
      {({ settings, locked, problems }) => {
        const needsModel = settings.models.length === 0;
        const fatal = problems.find((problem) => problem.fatal);
        return (
          <div className="page">
            <div className="home stack">
              <div className="row">
                <h1 className="grow">{needsModel ? t.connect : t.choose}</h1>
                {needsModel && !locked.includes('language') && (
                  <Button
                    variant="quiet"
                    small
                    lang={other.id}
                    onClick={() => ax.updateSettings({ language: other.id })}
                  >
                    {other.name}
                  </Button>
                )}
              </div>
              <p className="home-lead muted">{needsModel ? t.connectLead : t.chooseLead}</p>
              {fatal && <Notice tone="bad">{fatal.message}</Notice>}
              {needsModel ? (
                <ModelForm onSave={(model) => ax.updateSettings({ models: [model], model: model.id })} />
              ) : (
                <FolderChooser />
              )}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

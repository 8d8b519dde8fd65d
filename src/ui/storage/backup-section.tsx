import { Download, Upload } from 'lucide-react';
import { useState } from 'react';
import { ax } from '../../worker/connect.ts';
import { useQuery } from '../data/use-query.ts';
import { pickFolder, reachesDisk } from '../folders/access.ts';
import { formatMoment } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { chooseFiles, download } from '../kit/download.ts';
import { Switch } from '../kit/fields.tsx';
import { Notice } from '../kit/notice.tsx';
import { WorkButton } from '../kit/work-button.tsx';
import { messages } from './messages.ts';

export function BackupSection() {
  const t = useMessages(messages);
  const language = useLanguage();
  const automatic = useQuery(() => ax.automaticBackup(), [], ['storage']).value;
  const [chosenKeys, setChosenKeys] = useState<boolean>();
  const [outcome, setOutcome] = useState<Awaited<ReturnType<typeof ax.restore>>>();
  const keys = chosenKeys ?? automatic?.keys ?? false;

  async function chooseKeys(keys: boolean) {
    setChosenKeys(keys);
    if (automatic) await ax.setAutomaticBackup(automatic.folder, { keys });
  }

  async function save() {
    download(`ax-copilot-${new Date().toLocaleDateString('sv')}.axbackup`, await ax.backup({ keys }));
  }

  async function restore() {
    const [file] = await chooseFiles({ accept: '.axbackup' });
    if (file) setOutcome(await ax.restore(file));
  }

  async function switchAutomatic(on: boolean) {
    if (!on) return ax.setAutomaticBackup();
    const folder = await pickFolder('backup');
    if (folder) await ax.setAutomaticBackup(folder, { keys });
  }

  return (
    <section className="card stack">
      <h2>{t.backup}</h2>
      <p className="muted">{t.backupHint}</p>
      <div className="row wrap">
        <WorkButton icon={Download} work={save}>
          {t.download}
        </WorkButton>
        <WorkButton icon={Upload} work={restore}>
          {t.restore}
        </WorkButton>
      </div>
      {outcome &&
        ('problem' in outcome ? (
          <Notice tone="bad">{t.problems[outcome.problem]}</Notice>
        ) : (
          <Notice tone="good">{t.restored(outcome.sessions, outcome.folders)}</Notice>
        ))}
      <Switch label={t.keys} hint={t.keysHint} checked={keys} onChange={chooseKeys} />
      {reachesDisk && (
        <Switch label={t.automatic} hint={t.automaticHint} checked={Boolean(automatic)} onChange={switchAutomatic} />
      )}
      {automatic?.at && (
        <p className="small muted">{t.lastBackup(automatic.folder.name, formatMoment(automatic.at, language))}</p>
      )}
    </section>
  );
}

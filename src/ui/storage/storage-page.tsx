import { useMessages } from '../i18n/language.ts';
import { Page } from '../kit/page.tsx';
import { StoredModels } from '../on-device/stored-models.tsx';
import { OfflineSection } from '../updates/offline-section.tsx';
import { BackupSection } from './backup-section.tsx';
import { messages } from './messages.ts';
import { SpaceSection } from './space-section.tsx';

export default function StoragePage() {
  return (
    <Page title={useMessages(messages).title}>
      <SpaceSection />
      <StoredModels />
      <BackupSection />
      <OfflineSection />
    </Page>
  );
}

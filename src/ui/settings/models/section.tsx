import { Cpu, Plus } from 'lucide-react';
import { useState } from 'react';
import type { AnyModel } from '../../../agent/settings/schema.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Dialog } from '../../kit/dialog.tsx';
import { ModelForm } from '../../models/model-form.tsx';
import { DeviceForm } from '../../on-device/device-form.tsx';
import DeviceSetup from '../../on-device/device-setup.tsx';
import { messages as deviceMessages } from '../../on-device/messages.ts';
import { StoredModels } from '../../on-device/stored-models.tsx';
import { changeSetting, useShown } from '../context.ts';
import { Entry } from '../entry.tsx';
import { messages } from '../messages.ts';
import { ChoiceSetting, Setting, useLocked } from '../setting.tsx';

/** Takes the model `id` out, and puts `model` in its place. Settings that named the old id follow. */
async function replace(id: string | undefined, model?: AnyModel): Promise<void> {
  let placed = model;
  await changeSetting('models', (models = []) => {
    const isTaken = (wanted: string) => models.some((other) => other.id === wanted && other.id !== id);
    for (let count = 2; placed && isTaken(placed.id); count++) placed = { ...placed, id: `${model?.id}-${count}` };
    const added = placed ? [placed] : [];
    return id === undefined ? [...models, ...added] : models.flatMap((other) => (other.id === id ? added : other));
  });
  if (id === undefined || id === placed?.id) return;
  for (const path of ['model', 'fallbackModel'] as const)
    await changeSetting(path, (named) => (named === id ? placed?.id : named));
}

export default function Models() {
  const t = useMessages(messages);
  const device = useMessages(deviceMessages);
  const { models } = useShown().settings;
  const layer = useLocked('models') ? 'policy' : 'user';
  const [editing, setEditing] = useState<{ model?: AnyModel; onDevice?: boolean }>();
  const close = () => setEditing(undefined);
  const ids = Object.fromEntries(models.map(({ id }) => [id, id]));
  const add = (
    <div className="row wrap">
      <Button icon={Cpu} onClick={() => setEditing({ onDevice: true })}>
        {device.add}
      </Button>
      <Button icon={Plus} onClick={() => setEditing({})}>
        {t.addModel}
      </Button>
    </div>
  );
  const edited = editing?.model;
  const form = { onSave: (model: AnyModel) => replace(edited?.id, model).then(close), onCancel: close };
  return (
    <>
      <Setting path="models" control={add}>
        {models.length === 0 && <p className="muted">{t.noModels}</p>}
        {models.map((model) => (
          <Entry
            key={model.id}
            name={model.id}
            detail={`${model.name} · ${model.api === 'on-device' ? model.sha256.slice(0, 12) : model.baseUrl.split('?', 1)[0]} · ${model.api}`}
            layer={layer}
            onEdit={() => setEditing({ model })}
            onRemove={() => replace(model.id)}
          />
        ))}
      </Setting>
      <ChoiceSetting path="model" options={{ '': t.firstModel, ...ids }} />
      <ChoiceSetting path="fallbackModel" options={{ '': t.noFallback, ...ids }} />
      <StoredModels />
      {editing?.onDevice && (
        <Dialog title={device.title} onClose={close}>
          <DeviceSetup {...form} />
        </Dialog>
      )}
      {editing && !editing.onDevice && (
        <Dialog title={edited ? t.edit(edited.id) : t.addModel} onClose={close}>
          {edited?.api === 'on-device' ? (
            <DeviceForm initial={edited} {...form} />
          ) : (
            <ModelForm initial={edited} {...form} />
          )}
        </Dialog>
      )}
    </>
  );
}

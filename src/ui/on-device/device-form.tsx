import { useState } from 'react';
import { DeviceModel } from '../../agent/settings/schema.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { Switch, TextField } from '../kit/fields.tsx';
import { messages } from './messages.ts';

interface DeviceFormProps {
  initial: DeviceModel;
  onSave(model: DeviceModel): unknown;
  onCancel(): void;
}

export function DeviceForm({ initial, onSave, onCancel }: DeviceFormProps) {
  const t = useMessages(messages);
  const [context, setContext] = useState(`${initial.contextTokens}`);
  const [gpu, setGpu] = useState(initial.gpu);
  const model = DeviceModel.safeParse({ ...initial, gpu, contextTokens: Number(context.replaceAll(',', '')) }).data;
  return (
    <form className="stack" onSubmit={() => model && onSave(model)}>
      <TextField
        label={t.context}
        hint={t.contextHint}
        error={model ? undefined : t.badContext}
        inputMode="numeric"
        value={context}
        onChange={setContext}
      />
      <Switch label={t.gpu} hint={t.gpuHint} checked={gpu} onChange={setGpu} />
      <div className="row wrap">
        <Button type="submit" variant="primary">
          {t.save}
        </Button>
        <Button variant="quiet" onClick={onCancel}>
          {t.cancel}
        </Button>
      </div>
    </form>
  );
}

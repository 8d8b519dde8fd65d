import { Play, Plus } from 'lucide-react';
import { useState } from 'react';
import { LAYERS } from '../../../agent/settings/layers.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Dialog } from '../../kit/dialog.tsx';
import { changeSetting, useShown } from '../context.ts';
import { Entry } from '../entry.tsx';
import { Setting } from '../setting.tsx';
import { hooksIn, hookText, occasionText, type PlacedHook, replaceHook } from './describe.ts';
import { HookForm } from './hook-form.tsx';
import { messages } from './messages.ts';
import { HookTrialDialog } from './trial.tsx';

const replace = (before?: PlacedHook, after?: PlacedHook) =>
  changeSetting('hooks', (hooks) => replaceHook(hooks, before, after));

export default function Hooks() {
  const t = useMessages(messages);
  const { layers } = useShown();
  const [editing, setEditing] = useState<{ placed?: PlacedHook }>();
  const [trying, setTrying] = useState<PlacedHook>();
  const all = LAYERS.flatMap((layer) => hooksIn(layers[layer]).map((placed) => ({ layer, placed })));
  const close = () => setEditing(undefined);
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t.add}
    </Button>
  );
  return (
    <Setting path="hooks" control={add}>
      {all.length === 0 && <p className="muted">{t.none}</p>}
      {all.map(({ layer, placed }) => (
        <Entry
          key={`${layer} ${placed.event} ${placed.place}`}
          name={occasionText(placed)}
          detail={hookText(placed.hook)}
          layer={layer}
          actions={
            <Button icon={Play} small onClick={() => setTrying(placed)}>
              {t.try}
            </Button>
          }
          onEdit={() => setEditing({ placed })}
          onRemove={() => replace(placed)}
        />
      ))}
      {editing && (
        <Dialog title={editing.placed ? t.edit : t.add} onClose={close}>
          <HookForm
            initial={editing.placed}
            onSave={(placed) => replace(editing.placed, placed).then(close)}
            onTry={setTrying}
            onCancel={close}
          />
        </Dialog>
      )}
      {trying && <HookTrialDialog placed={trying} onClose={() => setTrying(undefined)} />}
    </Setting>
  );
}

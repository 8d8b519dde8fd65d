import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SettingsLayer } from '../../agent/settings/layers.ts';
import { useMessages } from '../i18n/language.ts';
import { IconButton } from '../kit/button.tsx';
import { ConfirmDialog } from '../kit/dialog.tsx';
import { messages } from './messages.ts';
import { LayerBadge } from './setting.tsx';

interface EntryProps {
  name: string;
  detail: string;
  layer: SettingsLayer;
  /** Beside the name. */
  badges?: ReactNode;
  actions?: ReactNode;
  onEdit(): void;
  onRemove(): unknown;
  children?: ReactNode;
}

/** A model, a hook or a server. Only the user's own can be changed. */
export function Entry({ name, detail, layer, badges, actions, onEdit, onRemove, children }: EntryProps) {
  const t = useMessages(messages);
  const [removing, setRemoving] = useState(false);
  return (
    <article className="card stack" aria-label={name}>
      <div className="row wrap">
        <div className="setting-name">
          <div className="row wrap">
            <strong>{name}</strong>
            {badges}
            <LayerBadge layer={layer} />
          </div>
          <code className="muted setting-code">{detail}</code>
        </div>
        {actions}
        {layer === 'user' && <IconButton icon={Pencil} label={t.edit(name)} small onClick={onEdit} />}
        {layer === 'user' && (
          <IconButton icon={Trash2} label={t.remove(name)} small onClick={() => setRemoving(true)} />
        )}
      </div>
      {children}
      {removing && (
        <ConfirmDialog
          title={t.remove(name)}
          confirm={t.removeConfirm}
          danger
          onConfirm={onRemove}
          onClose={() => setRemoving(false)}
        >
          <code className="setting-code">{detail}</code>
        </ConfirmDialog>
      )}
    </article>
  );
}

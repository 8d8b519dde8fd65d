import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from './button.tsx';
import { messages } from './messages.ts';
import { WorkButton } from './work-button.tsx';

interface DialogProps {
  title: string;
  onClose(): void;
  /** Buttons for the foot, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** The props of a `<dialog>` that is open while it is rendered. The focus starts on its first field, and goes back. */
export function useModal(onClose: () => void): ComponentProps<'dialog'> {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, textarea, select')?.focus();
    return () => dialog?.close();
  }, []);
  return {
    ref,
    onKeyDown: (event) => event.stopPropagation(),
    onClose: (event) => event.target === ref.current && !ref.current.open && onClose(),
  };
}

export function Dialog({ title, onClose, actions, wide, children }: DialogProps) {
  const t = useMessages(messages);
  const id = useId();
  return (
    <dialog className="dialog" data-wide={wide} aria-labelledby={id} {...useModal(onClose)}>
      <div className="dialog-head row">
        <h2 id={id} className="grow">
          {title}
        </h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      <div className="dialog-body stack">{children}</div>
      {actions && <div className="dialog-actions row wrap">{actions}</div>}
    </dialog>
  );
}

interface ConfirmProps extends Omit<DialogProps, 'actions'> {
  /** The words on the button that says yes. */
  confirm: string;
  danger?: boolean;
  /** The dialog closes once this has succeeded. */
  onConfirm(): unknown;
}

export function ConfirmDialog({ confirm, danger, onConfirm, ...dialog }: ConfirmProps) {
  const t = useMessages(messages);
  const agree = async () => {
    await onConfirm();
    dialog.onClose();
  };
  const actions = (
    <>
      <Button onClick={dialog.onClose}>{t.cancel}</Button>
      <WorkButton variant={danger ? 'danger' : 'primary'} work={agree}>
        {confirm}
      </WorkButton>
    </>
  );
  return <Dialog actions={actions} {...dialog} />;
}

import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '../i18n/language.ts';
import { Button, IconButton } from './button.tsx';
import { messages } from './messages.ts';

interface CopyButtonProps {
  text: string | (() => string);
  /** The name of the icon that it is without `children`. */
  label?: string;
  children?: string;
}

export function CopyButton({ text, label, children }: CopyButtonProps) {
  const t = useMessages(messages);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : text());
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const props = { icon: copied ? Check : Copy, small: true, onClick: copy };
  if (!children) return <IconButton label={copied ? t.copied : (label ?? t.copy)} {...props} />;
  return <Button {...props}>{copied ? t.copied : children}</Button>;
}

import { formatBytes } from '../i18n/format.ts';
import { useLanguage, useMessages } from '../i18n/language.ts';
import { Badge } from '../kit/notice.tsx';
import { messages } from './messages.ts';

export interface Choice {
  sha256: string;
  name: string;
  bytes: number;
  note?: string;
  recommended?: boolean;
  stored: boolean;
}

interface ModelChoiceProps {
  choices: Choice[];
  value: string | undefined;
  disabled: boolean;
  onChange(sha256: string): void;
}

export function ModelChoice({ choices, value, disabled, onChange }: ModelChoiceProps) {
  const t = useMessages(messages);
  const language = useLanguage();
  return (
    <fieldset className="stack tight" disabled={disabled}>
      <legend className="visually-hidden">{t.choose}</legend>
      {choices.map(({ sha256, name, bytes, note, recommended, stored }) => (
        <label key={sha256} className="card row device-choice">
          <input type="radio" name="device-model" checked={sha256 === value} onChange={() => onChange(sha256)} />
          <span className="grow stack tight">
            <span className="row wrap">
              <strong className="device-name">{name}</strong>
              <span className="muted">{formatBytes(bytes, language)}</span>
              {recommended && <Badge tone="accent">{t.recommended}</Badge>}
              {stored && <Badge tone="good">{t.here}</Badge>}
            </span>
            {note && <span className="small muted">{note}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

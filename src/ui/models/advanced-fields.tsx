import { APIS } from '../../models/apis.ts';
import { useMessages } from '../i18n/language.ts';
import { Select, Switch, TextArea, TextField } from '../kit/fields.tsx';
import { messages } from './messages.ts';
import type { ModelDraft } from './model-draft.ts';
import './models.css';

interface AdvancedFieldsProps {
  draft: ModelDraft;
  field(key: Exclude<keyof ModelDraft, 'stream'>): { label: string; value: string; onChange(value: string): void };
  change(fields: Partial<ModelDraft>): void;
  invalid: PropertyKey[];
}

const API_OPTIONS = Object.entries(APIS).map(([value, { label }]) => ({ value, label }));
const TYPED_HERE: PropertyKey[] = ['maxOutputTokens', 'temperature', 'stallSeconds', 'headers'];

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export function AdvancedFields({ draft, field, change, invalid }: AdvancedFieldsProps) {
  const t = useMessages(messages);
  return (
    <details className="model-advanced" open={invalid.some((key) => TYPED_HERE.includes(key)) || undefined}>
      <summary className="muted">{t.advanced}</summary>
      <div className="model-fields">
        <Select {...field('api')} options={API_OPTIONS} />
        <TextField {...field('id')} placeholder={draft.name} />
        <TextField {...field('maxOutputTokens')} inputMode="numeric" placeholder={t.serverDefault} />
        <TextField {...field('temperature')} inputMode="decimal" placeholder={t.serverDefault} />
        <Select {...field('toolCalls')} options={optionsOf(t.toolCalls)} />
        <Select {...field('profile')} options={optionsOf(t.profiles)} />
        <TextField {...field('stallSeconds')} inputMode="numeric" placeholder="300" />
        <Switch label={t.labels.stream} checked={draft.stream} onChange={(stream) => change({ stream })} />
        <TextArea {...field('headers')} className="model-headers" mono rows={2} placeholder="X-Team: research" />
      </div>
    </details>
  );
}

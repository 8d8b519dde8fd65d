import { type ReactNode, useState } from 'react';
import type { z } from 'zod';
import { messageOfIssue } from '../../agent/settings/parse.ts';
import { useMessages } from '../i18n/language.ts';
import { Button } from '../kit/button.tsx';
import { TextArea } from '../kit/fields.tsx';
import { messages } from './messages.ts';

export function Form({
  onSubmit,
  className = 'stack',
  children,
}: {
  onSubmit(): unknown;
  className?: string;
  children: ReactNode;
}) {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

export function FormActions({ onCancel, children }: { onCancel(): void; children?: ReactNode }) {
  const t = useMessages(messages);
  return (
    <div className="row wrap">
      <div className="grow">{children}</div>
      <Button onClick={onCancel}>{t.cancel}</Button>
      <Button type="submit" variant="primary">
        {t.save}
      </Button>
    </div>
  );
}

/** A form's texts, and the schema's complaints about them by field, from the first `check` on. */
export function useDraft<Draft extends object, Value>(
  initial: Draft,
  parse: (draft: Draft) => z.ZodSafeParseResult<Value>,
) {
  const [draft, setDraft] = useState(initial);
  const [checked, setChecked] = useState(false);
  const { data, error } = parse(draft);
  const issueIn = (key: PropertyKey) => (checked ? error?.issues.find(({ path }) => path.includes(key)) : undefined);
  return {
    draft,
    field<Key extends keyof Draft>(key: Key) {
      const issue = issueIn(key);
      const onChange = (value: Draft[Key]) => setDraft((before) => ({ ...before, [key]: value }));
      return { value: draft[key], onChange, error: issue && messageOfIssue(issue) };
    },
    check(): Value | undefined {
      setChecked(true);
      return data;
    },
  };
}

export const headersText = (headers: Record<string, string> = {}): string =>
  Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');

export function parseHeaders(text: string): Record<string, string> | undefined {
  const pairs = text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => {
      const [name = '', ...value] = line.split(':');
      return [name.trim(), value.join(':').trim()];
    });
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

export function HeadersField(props: { value: string; error?: string; onChange(value: string): void }) {
  const t = useMessages(messages);
  return (
    <TextArea label={t.headers} hint={t.headersHint} placeholder="Authorization: Bearer …" mono rows={2} {...props} />
  );
}

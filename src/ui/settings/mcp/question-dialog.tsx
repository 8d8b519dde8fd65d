import type { ElicitRequestFormParams } from '@modelcontextprotocol/client';
import { useState } from 'react';
import { withoutGaps } from '../../../agent/settings/salvage.ts';
import { openOutside } from '../../../network/page-guard.ts';
import type { McpAnswer, McpQuestion } from '../../../tools/mcp/status.ts';
import { ax } from '../../../worker/connect.ts';
import { useMessages } from '../../i18n/language.ts';
import { Button } from '../../kit/button.tsx';
import { Dialog } from '../../kit/dialog.tsx';
import { Select, Switch, TextField } from '../../kit/fields.tsx';
import { Form } from '../form.tsx';
import { messages } from './messages.ts';
import '../settings.css';

type Property = ElicitRequestFormParams['requestedSchema']['properties'][string];
type Value = string | number | boolean | string[];

const INPUT_TYPES = { email: 'email', uri: 'url', date: 'date', 'date-time': 'datetime-local' };

/** The protocol has had four ways to spell a list of choices. */
function choicesOf(property: Property): { value: string; label: string }[] | undefined {
  const source = property.type === 'array' ? property.items : property;
  const titled = 'oneOf' in source ? source.oneOf : 'anyOf' in source ? source.anyOf : undefined;
  if (titled) return titled.map(({ const: value, title }) => ({ value, label: title }));
  const names = 'enumNames' in source && Array.isArray(source.enumNames) ? source.enumNames : undefined;
  return 'enum' in source ? source.enum.map((value, index) => ({ value, label: names?.[index] ?? value })) : undefined;
}

interface FieldProps {
  name: string;
  property: Property;
  required: boolean;
  value: Value | undefined;
  onChange(value: Value): void;
}

function Field({ name, property, required, value, onChange }: FieldProps) {
  const named = { label: `${property.title ?? name}${required ? ' *' : ''}`, hint: property.description };
  const choices = choicesOf(property);
  if (property.type === 'boolean') return <Switch {...named} checked={value === true} onChange={onChange} />;
  if (property.type === 'array') {
    const chosen = Array.isArray(value) ? value : [];
    const toggled = (choice: string) =>
      chosen.includes(choice) ? chosen.filter((other) => other !== choice) : [...chosen, choice];
    return (
      <fieldset className="stack tight">
        <legend className="field-label">{named.label}</legend>
        {choices?.map(({ value, label }) => (
          <label key={value} className="row">
            <input type="checkbox" checked={chosen.includes(value)} onChange={() => onChange(toggled(value))} />
            {label}
          </label>
        ))}
        <div className="small muted">{named.hint}</div>
      </fieldset>
    );
  }
  const typed = { ...named, required, value: String(value ?? ''), onChange };
  if (choices) return <Select {...typed} options={[{ value: '', label: '' }, ...choices]} />;
  if (property.type !== 'string')
    return (
      <TextField
        {...typed}
        type="number"
        step={property.type === 'integer' ? 1 : 'any'}
        min={property.minimum}
        max={property.maximum}
      />
    );
  const { format, minLength, maxLength } = {
    format: undefined,
    minLength: undefined,
    maxLength: undefined,
    ...property,
  };
  return <TextField {...typed} type={format && INPUT_TYPES[format]} minLength={minLength} maxLength={maxLength} />;
}

/** Fields hold text, and the server wants each in its type. An empty one is left out. */
function sent(property: Property, value: Value | undefined, required: boolean): Value | undefined {
  if (value === undefined && required) return property.type === 'boolean' ? false : [];
  if (value === undefined || value === '') return undefined;
  if (property.type === 'number' || property.type === 'integer') return Number(value);
  return 'format' in property && property.format === 'date-time' ? new Date(String(value)).toISOString() : value;
}

export default function Question({ question: { id, server, request } }: { question: McpQuestion }) {
  const t = useMessages(messages);
  const { properties = {}, required = [] } = request.mode === 'url' ? {} : request.requestedSchema;
  const fields = Object.entries(properties).map(([name, property]) => ({
    name,
    property,
    required: required.includes(name),
  }));
  const [values, setValues] = useState(() => new Map(fields.map(({ name, property }) => [name, property.default])));
  const answer = (answer: McpAnswer) => ax.answerMcpQuestion(id, answer);

  function accept() {
    if (request.mode === 'url') {
      openOutside(request.url);
      return answer({ action: 'accept' });
    }
    const content = fields.map(({ name, property, required }) => [name, sent(property, values.get(name), required)]);
    return answer({ action: 'accept', content: withoutGaps(Object.fromEntries(content)) });
  }

  return (
    <Dialog title={t.asks(server)} onClose={() => answer({ action: 'cancel' })}>
      <Form onSubmit={accept}>
        <p className="setting-code">{request.message}</p>
        {fields.map((field) => (
          <Field
            key={field.name}
            {...field}
            value={values.get(field.name)}
            onChange={(value) => setValues((before) => new Map(before).set(field.name, value))}
          />
        ))}
        <p className="small muted">{request.mode === 'url' ? t.opens : t.goesTo}</p>
        {request.mode === 'url' && <pre className="output">{request.url}</pre>}
        <div className="row">
          <Button type="submit" variant="primary">
            {request.mode === 'url' ? t.open : t.send}
          </Button>
          <Button onClick={() => answer({ action: 'decline' })}>{t.decline}</Button>
        </div>
      </Form>
    </Dialog>
  );
}

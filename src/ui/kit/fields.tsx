import { type ChangeEvent, type ComponentProps, createElement, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
}

/** A control's props, with `onChange` given the value and not the event. `className` goes on the whole field. */
type FieldProps<Tag extends 'input' | 'textarea' | 'select', Value> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange'> & { mono?: boolean; onChange?(value: Value): void };

/** A label, a control and its note. */
function field<Tag extends 'input' | 'textarea' | 'select'>(tag: Tag, id: string, props: FieldProps<Tag, string>) {
  const { label, hideLabel, hint, error, className = '', mono, onChange, ...rest } = props;
  const note = error ?? hint;
  return (
    <div className={`stack tight ${className}`}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      {createElement(tag, {
        id,
        className: mono ? 'input mono' : 'input',
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': Boolean(error),
        onChange: ({ target }: ChangeEvent<HTMLInputElement>) => onChange?.(target.value),
        ...rest,
      })}
      {note && (
        <div id={`${id}-note`} className="small toned" data-tone={error ? 'bad' : 'plain'}>
          {note}
        </div>
      )}
    </div>
  );
}

export const TextField = (props: FieldProps<'input', string>) =>
  field('input', useId(), { autoComplete: 'off', spellCheck: false, ...props });

/** A field that says what it is for in its placeholder, and takes the room that its row has left. */
export const SearchField = (props: { label: string; value: string; onChange(value: string): void }) => (
  <TextField type="search" className="grow" placeholder={props.label} hideLabel {...props} />
);

export const TextArea = (props: FieldProps<'textarea', string>) =>
  field('textarea', useId(), { spellCheck: false, ...props });

export function Select<Value extends string>({
  options,
  ...props
}: FieldProps<'select', Value> & { value: Value; options: readonly { value: Value; label: string }[] }) {
  const children = options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
  return field('select', useId(), { ...props, children });
}

export function Switch({
  label,
  hideLabel,
  hint,
  onChange,
  ...rest
}: Omit<FieldProps<'input', boolean>, 'error' | 'mono'>) {
  const id = useId();
  return (
    <div className="row">
      <div className={hideLabel ? 'visually-hidden' : 'grow'}>
        <label htmlFor={id} className="field-label">
          {label}
        </label>
        <div id={`${id}-note`} className="small muted">
          {hint}
        </div>
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        className="switch"
        aria-checked={rest.checked}
        aria-describedby={`${id}-note`}
        onChange={(event) => onChange?.(event.target.checked)}
        {...rest}
      />
    </div>
  );
}

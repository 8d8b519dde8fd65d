import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
}

type Control = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>;

/** A control's props, with `onChange` given the value and not the event. `className` goes on the whole field. */
type FieldProps<Tag extends 'input' | 'textarea' | 'select', Value> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange?(value: Value): void };

function Field(props: Labelled & { className?: string; children(control: Control): ReactNode }) {
  const { label, hideLabel, hint, error, className = '', children } = props;
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={`stack tight ${className}`}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      {children({ id, 'aria-describedby': note ? `${id}-note` : undefined, 'aria-invalid': Boolean(error) })}
      {note && (
        <div id={`${id}-note`} className="small toned" data-tone={error ? 'bad' : 'plain'}>
          {note}
        </div>
      )}
    </div>
  );
}

export function TextField(props: FieldProps<'input', string> & { mono?: boolean }) {
  const { label, hideLabel, hint, error, className, mono, onChange, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <input
          className={mono ? 'input mono' : 'input'}
          autoComplete="off"
          spellCheck={false}
          onChange={(event) => onChange?.(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

/** A field that says what it is for in its placeholder, and takes the room that its row has left. */
export const SearchField = (props: { label: string; value: string; onChange(value: string): void }) => (
  <TextField type="search" className="grow" placeholder={props.label} hideLabel {...props} />
);

export function TextArea(props: FieldProps<'textarea', string> & { mono?: boolean }) {
  const { label, hideLabel, hint, error, className, mono, onChange, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <textarea
          className={mono ? 'input mono' : 'input'}
          spellCheck={false}
          onChange={(event) => onChange?.(event.target.value)}
          {...control}
          {...rest}
        />
      )}
    </Field>
  );
}

export function Select<Value extends string>(
  props: FieldProps<'select', Value> & { value: Value; options: readonly { value: Value; label: string }[] },
) {
  const { label, hideLabel, hint, error, className, options, onChange, ...rest } = props;
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <select className="input" onChange={(event) => onChange?.(event.target.value as Value)} {...control} {...rest}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Switch({ label, hideLabel, hint, onChange, ...rest }: Omit<FieldProps<'input', boolean>, 'error'>) {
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

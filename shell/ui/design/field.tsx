import './field.css'
import type { Signal } from '@preact/signals'
import type { ComponentChildren, InputHTMLAttributes, JSX } from 'preact'
import { useId } from 'preact/hooks'

interface Labelled {
  label: string
  hint?: ComponentChildren
}

type Described = { id: string; 'aria-describedby': string | undefined }

export function Field({
  label,
  hint,
  children,
}: Labelled & { children(control: Described): JSX.Element }): JSX.Element {
  const id = useId()
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  )
}

interface InputExtras {
  required?: boolean
  placeholder?: string
  autofocus?: boolean
  readOnly?: boolean
  min?: number
  max?: number
  step?: number | 'any'
  list?: string
}

export function TextField({
  label,
  hint,
  value,
  type = 'text',
  ...rest
}: Labelled & InputExtras & { value: Signal<string>; type?: 'text' | 'password' | 'number' }): JSX.Element {
  const onInput = (event: { currentTarget: HTMLInputElement }): void => {
    value.value = event.currentTarget.value
  }
  const input = { class: 'control', type, autocomplete: 'off', spellcheck: false, onInput, ...rest }
  return (
    <Field label={label} hint={hint}>
      {(control) => <input {...control} {...(input as InputHTMLAttributes)} value={value.value} />}
    </Field>
  )
}

export interface Choice<Value extends string> {
  value: Value
  options: (readonly [value: Value, label: string])[]
  onChange(value: Value): void
}

export function Select<Value extends string>({
  value,
  options,
  onChange,
  quiet,
  ...rest
}: Choice<Value> & Partial<Described> & { quiet?: boolean; 'aria-label'?: string }): JSX.Element {
  return (
    <select
      class="control"
      data-quiet={quiet}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
      {...rest}
    >
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  )
}

export function SelectField<Value extends string>({ label, hint, ...choice }: Labelled & Choice<Value>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Select {...control} {...choice} />}
    </Field>
  )
}

export function CheckField({ label, hint, value }: Labelled & { value: Signal<boolean> }): JSX.Element {
  const onChange = (): void => {
    value.value = !value.value
  }
  return (
    <label class="check-field">
      <input type="checkbox" checked={value.value} onChange={onChange} />
      <span>
        {label}
        {hint && <span class="muted small">{hint}</span>}
      </span>
    </label>
  )
}

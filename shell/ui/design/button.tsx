import './button.css'
import { LoaderCircle, type LucideIcon } from 'lucide-preact'
import type { ButtonHTMLAttributes, JSX } from 'preact'

export interface ButtonProps extends ButtonHTMLAttributes {
  tone?: 'plain' | 'primary' | 'quiet' | 'danger'
  icon?: LucideIcon
  /** Disables it, and shows that its work is under way. */
  busy?: boolean
}

export function Button({ tone = 'plain', icon: Icon, busy, disabled, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="button" data-tone={tone} disabled={busy || disabled} {...rest}>
      {busy ? <Spinner /> : Icon && <Icon size={15} />}
      {children}
    </button>
  )
}

/** A button that shows only its icon. */
export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): JSX.Element {
  return <Button tone="quiet" aria-label={label} title={label} data-square {...rest} />
}

export function Spinner(): JSX.Element {
  return <LoaderCircle size={15} class="spinner" />
}

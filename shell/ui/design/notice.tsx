import './notice.css'
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import type { FaultData } from '../../../contracts/fault.ts'
import { wordFault } from '../language/word-fault.ts'

export type Tone = 'info' | 'good' | 'warn' | 'bad'

const icons: Record<Tone, LucideIcon> = { info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert }

export function Notice({
  tone,
  action,
  children,
}: {
  tone: Tone
  action?: ComponentChildren
  children: ComponentChildren
}): JSX.Element {
  const Icon = icons[tone]
  return (
    <div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon size={15} />
      <div class="grow">{children}</div>
      {action}
    </div>
  )
}

export function FaultNotice({
  fault,
  action,
}: {
  fault: FaultData | undefined
  action?: ComponentChildren
}): JSX.Element | null {
  if (!fault) return null
  return (
    <Notice tone="bad" action={action}>
      {wordFault(fault)}
    </Notice>
  )
}

export function Badge({ tone = 'info', children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  )
}

/** What a view shows while it has nothing to show. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon
  title: string
  children?: ComponentChildren
}): JSX.Element {
  return (
    <div class="empty">
      <Icon size={22} strokeWidth={1.5} />
      <p class="empty-title">{title}</p>
      {children}
    </div>
  )
}

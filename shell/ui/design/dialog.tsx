import './dialog.css'
import { signal } from '@preact/signals'
import { X } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { words } from '../language/words.ts'
import { Button, IconButton } from './button.tsx'
import { FaultNotice } from './notice.tsx'
import { useAction } from './use-action.ts'

const open = signal<JSX.Element>()

/** Shows a `Dialog`, or a component that renders one, in place of any other. */
export function showDialog(dialog: JSX.Element): void {
  open.value = dialog
}

export function closeDialog(): void {
  open.value = undefined
}

export function Dialogs(): JSX.Element {
  return <>{open.value}</>
}

/** The bare modal surface. The browser keeps the focus inside it, and gives it back afterwards. */
export function Modal({
  label,
  kind,
  children,
}: {
  label: string
  kind?: string
  children: ComponentChildren
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    return () => dialog?.close()
  }, [])
  return (
    <dialog
      ref={element}
      class="dialog"
      data-kind={kind}
      aria-label={label}
      onCancel={closeDialog}
      closedby={kind === 'palette' ? 'any' : undefined}
    >
      {children}
    </dialog>
  )
}

export function Dialog({
  title,
  wide,
  children,
}: {
  title: string
  wide?: boolean
  children: ComponentChildren
}): JSX.Element {
  return (
    <Modal label={title} kind={wide ? 'wide' : 'usual'}>
      <h2>{title}</h2>
      {children}
      <div class="dialog-close">
        <IconButton icon={X} label={words('close')} onClick={closeDialog} />
      </div>
    </Modal>
  )
}

interface FormDialogProps {
  title: string
  submit: string
  danger?: boolean
  /** The dialog closes once this resolves, and shows the fault if it rejects. */
  onSubmit(): Promise<unknown>
  /** Further buttons, apart from the two that end it. */
  extra?: ComponentChildren
  children: ComponentChildren
}

export function FormDialog({ title, submit, danger, onSubmit, extra, children }: FormDialogProps): JSX.Element {
  const { busy, fault, run } = useAction()
  const send = (event: Event): void => {
    event.preventDefault()
    void run(() => onSubmit().then(closeDialog))
  }
  return (
    <Dialog title={title}>
      <form class="stack" onSubmit={send}>
        {children}
        <FaultNotice fault={fault.value} />
        <div class="row dialog-buttons">
          {extra}
          <span class="grow" />
          <Button onClick={closeDialog}>{words('cancel')}</Button>
          <Button type="submit" tone={danger ? 'danger' : 'primary'} busy={busy.value}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  )
}

/** Asks before doing something that cannot be taken back. */
export function confirmFirst(title: string, consequence: string, submit: string, work: () => Promise<unknown>): void {
  showDialog(
    <FormDialog key={title} title={title} submit={submit} danger onSubmit={work}>
      <p class="muted">{consequence}</p>
    </FormDialog>,
  )
}

import { type Signal, useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useEffect, useMemo } from 'preact/hooks'
import { type BackedUp, dataFault, type Progress, type Restored } from '../../../contracts/data.ts'
import { call } from '../api/call.ts'
import { Button } from '../design/button.tsx'
import { FormDialog } from '../design/dialog.tsx'
import { CheckField, TextField } from '../design/field.tsx'
import { canPick, pickPath } from '../desktop.ts'
import { t } from './data-texts.ts'

export function BackupDialog({ suggested, onDone }: { suggested: string; onDone(done: BackedUp): void }): JSX.Element {
  const file = useSignal(suggested)
  /** The path at which a file was found. Leave to overwrite holds for that one only. */
  const taken = useSignal<string>()
  const overwrite = useSignal(false)
  const { bar, follow } = useProgress(onDone)
  const isTaken = taken.value === file.value
  async function backUp(): Promise<void> {
    const input = { file: file.value, overwrite: isTaken && overwrite.value }
    await follow((options) => call('data.backup', input, options)).catch((error: unknown) => {
      if (dataFault.is(error, 'exists')) [taken.value, overwrite.value] = [input.file, false]
      throw error
    })
  }
  const choose = chooser(file, () => pickPath('save', suggested.split(/[\\/]/).at(-1)))
  return (
    <FormDialog title={t('backup')} submit={t('backUp')} onSubmit={backUp} extra={choose}>
      <p class="muted">{t('backupAbout')}</p>
      <TextField label={t('file')} hint={t('fileHint')} value={file} required autofocus />
      {isTaken && <CheckField label={t('overwrite')} value={overwrite} />}
      {bar}
    </FormDialog>
  )
}

export function RestoreDialog({ onDone }: { onDone(done: Restored): void }): JSX.Element {
  const file = useSignal('')
  const { bar, follow } = useProgress(onDone)
  const restore = (): Promise<void> => follow((options) => call('data.restore', { file: file.value }, options))
  return (
    <FormDialog
      title={t('restore')}
      submit={t('restore')}
      danger
      onSubmit={restore}
      extra={chooser(file, () => pickPath('file'))}
    >
      <p class="muted">{t('restoreAbout')}</p>
      <TextField label={t('file')} hint={t('fileHint')} value={file} required autofocus />
      {bar}
    </FormDialog>
  )
}

function chooser(file: Signal<string>, pick: () => Promise<string | undefined>): JSX.Element | false {
  async function choose(): Promise<void> {
    file.value = (await pick()) ?? file.value
  }
  return canPick && <Button onClick={choose}>{t('choose')}</Button>
}

type Start<Done> = (options: { signal: AbortSignal; onEvents(events: (Progress | Done)[]): void }) => Promise<void>

/** Closing the dialog cancels the work. */
function useProgress<Done extends { type: 'done' }>(
  onDone: (done: Done) => void,
): { bar: JSX.Element | false; follow(start: Start<Done>): Promise<void> } {
  const fraction = useSignal<number>()
  const closing = useMemo(() => new AbortController(), [])
  useEffect(() => () => closing.abort(), [closing])
  function onEvents(events: (Progress | Done)[]): void {
    for (const event of events) {
      if (event.type === 'done') onDone(event)
      else fraction.value = event.fraction
    }
  }
  return {
    bar: fraction.value !== undefined && (
      <progress class="data-progress" aria-label={t('progress')} value={fraction.value} />
    ),
    follow: (start) =>
      start({ signal: closing.signal, onEvents }).finally(() => {
        fraction.value = undefined
      }),
  }
}

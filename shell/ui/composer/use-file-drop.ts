import { useSignal } from '@preact/signals'
import { useWindowEvent } from '../shortcuts.ts'

/** Takes files that are dropped anywhere on the window. Says whether some are being held over it. */
export function useFileDrop(onDrop: (files: FileList) => void): boolean {
  const dropping = useSignal(false)
  useWindowEvent('dragover', (event) => {
    dropping.value = event.dataTransfer?.types.includes('Files') ?? false
    if (dropping.value) event.preventDefault()
  })
  useWindowEvent('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) dropping.value = false
  })
  useWindowEvent('drop', (event) => {
    dropping.value = false
    if (!event.dataTransfer?.files.length) return
    event.preventDefault()
    onDrop(event.dataTransfer.files)
  })
  return dropping.value
}

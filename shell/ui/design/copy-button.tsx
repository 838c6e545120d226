import { useSignal } from '@preact/signals'
import { Check, Copy } from 'lucide-preact'
import type { JSX } from 'preact'
import { words } from '../language/words.ts'
import { IconButton } from './button.tsx'
import { attempt } from './toasts.tsx'

const confirmationMs = 1500

export function CopyButton({ text }: { text: string }): JSX.Element {
  const copied = useSignal(false)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text)
    copied.value = true
    await new Promise((resolve) => setTimeout(resolve, confirmationMs))
    copied.value = false
  }
  return (
    <IconButton
      icon={copied.value ? Check : Copy}
      label={words(copied.value ? 'copied' : 'copy')}
      onClick={() => attempt(copy())}
    />
  )
}

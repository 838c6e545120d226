import './toasts.css'
import { signal } from '@preact/signals'
import { X } from 'lucide-preact'
import type { JSX } from 'preact'
import { toFault } from '../../../contracts/fault.ts'
import { wordFault } from '../language/word-fault.ts'
import { words } from '../language/words.ts'
import { IconButton } from './button.tsx'
import { Notice, type Tone } from './notice.tsx'

const shownMs = { usual: 5000, bad: 12_000 }

const shown = signal<{ tone: Tone; text: string }[]>([])

function dismiss(text: string): void {
  shown.value = shown.value.filter((other) => other.text !== text)
}

export function toast(tone: Tone, text: string): void {
  dismiss(text)
  shown.value = [...shown.value, { tone, text }]
  setTimeout(() => dismiss(text), tone === 'bad' ? shownMs.bad : shownMs.usual)
}

/** For work that has no place of its own to show a failure. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast('bad', wordFault(toFault(error))))
}

export function Toasts(): JSX.Element {
  return (
    <div class="toasts">
      {shown.value.map(({ tone, text }) => (
        <Notice
          key={text}
          tone={tone}
          action={<IconButton icon={X} label={words('close')} onClick={() => dismiss(text)} />}
        >
          {text}
        </Notice>
      ))}
    </div>
  )
}

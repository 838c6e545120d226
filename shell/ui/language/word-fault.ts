import { effect, signal } from '@preact/signals'
import type { FaultData, Locale } from '../../../contracts/fault.ts'
import { locale } from './locale.ts'

const translate = signal<(fault: FaultData, locale: Locale) => string>()

// A fault comes with its English sentence, so the table of all of them is fetched only for another language.
effect(() => {
  if (locale.value === 'en') return
  void import('../../../contracts/wording.ts').then((wording) => {
    translate.value = wording.wordFault
  })
})

export const wordFault = (fault: FaultData): string => translate.value?.(fault, locale.value) ?? fault.message

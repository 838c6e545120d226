import { effect, type Signal } from '@preact/signals'
import type { Locale } from '../../../contracts/fault.ts'
import { preference } from '../preference.ts'

export const locale: Signal<Locale> = preference('locale', navigator.language.startsWith('zh') ? 'zh' : 'en')

/** The tag for `Intl`: the browser's own region where it speaks the chosen language. */
export function languageTag(): string {
  if (locale.value === 'zh') return 'zh-CN'
  return navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? 'en'
}

effect(() => {
  document.documentElement.lang = languageTag()
})

import { effect, type Signal } from '@preact/signals'
import { preference } from '../preference.ts'

export type Theme = 'system' | 'light' | 'dark'

export const theme: Signal<Theme> = preference<Theme>('theme', 'system')

effect(() => {
  document.documentElement.dataset.theme = theme.value
})

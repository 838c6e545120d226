import type { Preset } from '../../../contracts/presets.ts'
import { locale } from '../language/locale.ts'

export const presetLabel = ({ label }: Preset): string => label[locale.value === 'zh' ? 1 : 0]

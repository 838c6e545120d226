import { offer } from '../procedure.ts'
import { settings } from '../settings.ts'

export const settingsProcedures = offer('settings', settings, [
  'get',
  'update',
  'builtInLimits',
  'setLimits',
  'savePrompt',
  'removePrompt',
])

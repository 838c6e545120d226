import { changes } from '../changes.ts'
import { offer } from '../procedure.ts'

export const changeProcedures = offer('changes', changes, ['watch'], { traits: { watch: { endless: true } } })

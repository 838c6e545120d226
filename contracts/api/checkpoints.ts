import { reviewedCheckpoints } from '../file-changes.ts'
import { offer } from '../procedure.ts'

export const checkpointProcedures = offer('checkpoint', reviewedCheckpoints, ['list', 'diff'], { idField: 'projectId' })

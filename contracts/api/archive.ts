import { archive } from '../archive.ts'
import { offer } from '../procedure.ts'

export const archiveProcedures = offer('archive', archive, ['search', 'export', 'usage'])

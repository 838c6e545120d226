import { artifacts } from '../artifact.ts'
import { offer } from '../procedure.ts'

export const artifactProcedures = offer('artifact', artifacts, ['list', 'get', 'delete'])

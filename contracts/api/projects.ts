import { offer } from '../procedure.ts'
import { projects } from '../project.ts'

export const projectProcedures = offer('project', projects, [
  'list',
  'add',
  'open',
  'update',
  'remove',
  'files',
  'folders',
])

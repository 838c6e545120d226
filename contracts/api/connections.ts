import { connections } from '../connection.ts'
import { offer } from '../procedure.ts'

export const connectionProcedures = offer('connection', connections, [
  'list',
  'save',
  'remove',
  'setDefault',
  'test',
  'models',
])

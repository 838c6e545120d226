import { connections } from '../connection.ts'
import { offer } from '../procedure.ts'

export const connectionProcedures = offer('connection', connections, [
  'list',
  'save',
  'setUp',
  'discover',
  'adopt',
  'remove',
  'setDefault',
  'test',
  'models',
])

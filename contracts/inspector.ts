import { defineFaults } from './fault.ts'

export const inspectorFault = defineFaults('inspector', {})

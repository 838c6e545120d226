import { defineFaults } from './fault.ts'

export const dataFault = defineFaults('data', {})

import { defineFaults } from './fault.ts'

export const artifactFault = defineFaults('artifact', {})

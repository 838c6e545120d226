import type { FaultData } from './fault.ts'
import type { Ending, TurnStatus } from './turn.ts'

/** The ending that a fault gives a turn or, without one, success. */
export function endingOf(fault?: FaultData): Ending {
  if (!fault) return { status: 'completed' }
  const { code, message, details } = fault
  return { status: statusOf(code), error: message, fault: { code, message, details } }
}

function statusOf(code: string): TurnStatus {
  const [family, name] = code.split('.')
  if (family === 'stop') return name as TurnStatus
  return family === 'budget' ? 'budget_exceeded' : 'failed'
}

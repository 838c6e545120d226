import { Fault, messageOf, toFault } from '../../contracts/fault.ts'
import { budgetFault, resources, stopFault } from '../../contracts/supervision.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import type { Scope } from '../../supervisor/scope.ts'
import type { ToolCall, ToolResult } from '../model/types.ts'
import { loadTool, toolDefinitions } from './catalogue.ts'
import { mostResultCharacters, type PreparedCall } from './tool.ts'
import type { ToolHost, ToolOutcome } from './types.ts'

/**
 * Validates, times, bounds and meters one call. It rejects only with a `budgetFault`: any other failure is an outcome,
 * for the model to read.
 */
export async function runTool(call: ToolCall, host: ToolHost): Promise<ToolOutcome> {
  // A call that cannot run is charged like any other, so a model that keeps sending such calls is stopped too.
  const { timeMs, run } = await prepare(call).catch(refusal)
  const scope = host.scope.child({ charge: { toolCalls: 1 }, limits: timeMs === undefined ? {} : { timeMs } })
  try {
    const result = await scope.opened.then(() => run(host, scope)).catch(asResult)
    const outcome = conclude(result, host, scope, timeMs)
    if (outcome.text.length > mostResultCharacters) {
      const { shorten } = await import('./shorten.ts')
      outcome.text = await shorten(outcome.text, host)
    }
    await host.scope.reserve({ bytes: sizeOf(outcome) }).catch(passOnBudgetFault)
    return outcome
  } finally {
    // Its processes, if it had any, are already gone, so nothing needs to wait for this.
    scope.close().catch(() => {})
  }
}

async function prepare({ name, arguments: json }: ToolCall): Promise<PreparedCall> {
  const tool = await loadTool(name)
  if (tool) return tool.prepare(parse(json))
  const names = toolDefinitions().map((definition) => definition.name)
  throw toolFault('unknown', { name, names: names.join(', ') })
}

/** Models write `null` for a field that they mean to leave out. */
function parse(json: string): unknown {
  try {
    return JSON.parse(json.trim() || '{}', (_, value) => value ?? undefined) ?? {}
  } catch (error) {
    throw toolFault('notJson', { reason: messageOf(error) })
  }
}

function refusal(error: unknown): PreparedCall {
  return { timeMs: undefined, run: () => Promise.reject(error) }
}

function passOnBudgetFault(error: unknown): void {
  if (budgetFault.is(error, ...resources)) throw error
}

type Result = ToolResult & { stop?: Fault }

function asResult(error: unknown): Result {
  passOnBudgetFault(error)
  if (error instanceof Fault && error.code.startsWith(`${stopFault.family}.`))
    return { text: '', failed: true, stop: error }
  return { text: toFault(error).message, failed: true }
}

/** Work that finished just as it was stopped counts as done, since its changes were made. */
function conclude({ failed, stop, ...content }: Result, host: ToolHost, scope: Scope, timeMs = 0): ToolOutcome {
  const reason: Fault | undefined = stop ?? scope.signal.reason
  if (!failed || !reason) return { ...content, status: failed ? 'failed' : 'completed' }
  const timedOut = stopFault.is(reason, 'timed_out')
  const ownLimit = timedOut && !host.scope.signal.aborted
  const { message } = ownLimit ? toolFault('timedOut', { seconds: timeMs / 1000 }) : reason
  return { text: `${content.text}\n${message}`.trim(), status: timedOut ? 'failed' : 'cancelled' }
}

function sizeOf({ text, images = [] }: ToolOutcome): number {
  return images.reduce((bytes, { data }) => bytes + data.length, Buffer.byteLength(text))
}

import fs from 'node:fs'
import path from 'node:path'
import { decodeText } from '../../../actors/tools/decode-text.ts'
import { Fault } from '../../../contracts/fault.ts'
import { type Divergence, inspectorFault, type ReplayReport } from '../../../contracts/inspector.ts'
import { asTest } from '../../inspector/as-test.ts'
import { replay } from '../../inspector/replay.ts'
import { readTrace } from '../../inspector/trace-file.ts'
import { answer } from '../answer.ts'
import { exitCodes, type Session } from '../session.ts'
import { out } from '../terminal.ts'
import { unreadable } from '../unreadable.ts'
import { writeNewFile } from './actors-actions.ts'

const megabytes = 64

export async function replayFile(
  session: Session,
  file: string,
  { saveTest, json }: { saveTest?: string; json?: true },
): Promise<void> {
  const trace = readTrace(decodeText(bytesOf(file)), file)
  const report = await replay(trace)
  if (saveTest !== undefined) writeNewFile(saveTest, await asTest(trace, wayToCheckout(saveTest)))
  if (report.divergence) session.exitCode = exitCodes.failed
  await answer({ json }, report, describeReport)
}

function bytesOf(file: string): Buffer {
  try {
    const stats = fs.statSync(file)
    if (!stats.isFile()) throw inspectorFault('notATrace', { path: file })
    if (stats.size > megabytes * 1e6) throw inspectorFault('tooLarge', { path: file, megabytes })
    return fs.readFileSync(file)
  } catch (error) {
    if (error instanceof Fault) throw error
    throw unreadable(file, error)
  }
}

/** From a test's folder up to the checkout that holds it, if one does. */
function wayToCheckout(test: string): string | undefined {
  const folder = path.dirname(path.resolve(test))
  return folder
    .split(path.sep)
    .map((_, levels) => Array(levels).fill('..').join('/') || '.')
    .find((way) => fs.existsSync(path.join(folder, way, 'test/support/rehearse.ts')))
}

function describeReport({ actors, matched, partial, divergence }: ReplayReport): void {
  if (divergence) describeDivergence(divergence)
  else if (matched === 0) out.line('The trace has no step of a machine that can be replayed.')
  else out.line(`No divergence in ${counted(matched, 'step')} of ${counted(actors, 'actor')}.`)
  for (const { address, skipped } of partial)
    out.line(`Partial: the trace holds too little to replay ${counted(skipped, 'step')} of ${address}.`)
}

function describeDivergence({ address, seq, event, from, expected, actual, error }: Divergence): void {
  out.line(`${address} diverges at step ${seq}.`, 'red')
  if (from !== null) out.line(`  in        ${from}`)
  out.line(`  event     ${event}`)
  out.line(`  expected  ${expected}`)
  out.line(`  actual    ${actual ?? `an error: ${error}`}`)
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

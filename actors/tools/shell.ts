import { StringDecoder } from 'node:string_decoder'
import { stripVTControlCharacters } from 'node:util'
import * as z from 'zod/mini'
import { spaceFault } from '../../contracts/space.ts'
import { toolFault } from '../../contracts/tool-faults.ts'
import { commandSpace } from '../processes/command-space.ts'
import { bestSandbox } from '../processes/confinement.ts'
import { commandEnvironment } from '../processes/environment.ts'
import { withoutLandlockNotice } from '../processes/landlock.ts'
import { prepareOwnFolders } from '../processes/own-folders.ts'
import { entryAt } from '../processes/paths.ts'
import { type Ending, runProcess } from '../processes/run-process.ts'
import { shellLine } from '../processes/shell-line.ts'
import { spaceOf } from '../processes/space.ts'
import { asFileFault } from './file-fault.ts'
import { HeadAndTail } from './head-and-tail.ts'
import { defineTool, mostSavedCharacters } from './tool.ts'
import type { ToolHost } from './types.ts'

const seconds = { usual: 120, most: 3600 }
/** The command's own clock starts after its checkpoint, which may take this long. */
const checkpointSeconds = 600
const mostProgressCharacters = 200_000

export const tool = defineTool({
  input: z.strictObject({
    command: z.string().check(z.minLength(1), z.maxLength(100_000)),
    timeout: z.optional(z.number().check(z.gt(0), z.lte(seconds.most))),
  }),
  timeMs: ({ timeout = seconds.usual }) => (timeout + checkpointSeconds) * 1000,
  async run({ command, timeout = seconds.usual }, host, call) {
    const base = spaceOf(host)
    if (!entryAt(base.folder)) throw toolFault('missing', { path: base.folder })
    const sandbox = base.confined ? await bestSandbox() : undefined
    if (base.confined && !sandbox) throw spaceFault('unconfined')
    await prepareOwnFolders(base).catch((error) => Promise.reject(asFileFault(error, base.own)))

    return host.checkpointed(undefined, async () => {
      const { space, review } = await commandSpace(base, host.installation)
      const line = (await sandbox?.confine(space, shellLine(command))) ?? shellLine(command)
      const output = gatherOutput(host)
      const request = { line, folder: space.folder, environment: commandEnvironment(space), onOutput: output.add }
      const ending = await runProcess(call.child({ limits: { timeMs: timeout * 1000 } }), request)
      const moved = (await review()).map(({ message }) => message)
      const parts = [output.text(), ...moved, call.signal.aborted ? '' : describe(ending, timeout)]
      return { text: parts.filter(Boolean).join('\n') || (ending === 0 ? '[No output]' : ''), failed: ending !== 0 }
    })
  },
})

function gatherOutput(host: ToolHost): { add(bytes: Buffer): void; text(): string } {
  const decoder = new StringDecoder()
  const kept = new HeadAndTail(mostSavedCharacters)
  let shown = 0
  return {
    add(bytes) {
      const piece = withoutLandlockNotice(decoder.write(bytes))
      kept.add(piece)
      if (piece && shown < mostProgressCharacters) host.progress(piece)
      shown += piece.length
    },
    text: () => stripVTControlCharacters(`${kept}${decoder.end()}`).replaceAll('\0', '␀').trimEnd(),
  }
}

function describe(ending: Ending, timeout: number): string {
  if (ending === 'stopped') return toolFault('timedOut', { seconds: timeout }).message
  if (typeof ending === 'string') return `[Ended by ${ending}]`
  return ending === 0 ? '' : `[Exit code ${ending}]`
}

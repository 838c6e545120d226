import { listProcesses } from '../../supervisor/root/process-table.ts'
import { call, hang, say, scriptedModel } from '../support/scripted-model.ts'
import { measureCheckpoint } from './checkpoint.ts'
import { type Figure, medianOf, timed, troupe, under, until } from './measure.ts'

/** Starts a turn, and waits for it to print something. */
async function working(server, cwd: string, prompt: string) {
  const events = []
  const ended = server.call('run', { prompt, cwd }, (event) => events.push(event))
  await until(() => events.some(({ type }) => type === 'text' || type === 'tool_output'))
  return { conversationId: events[0].conversationId, ended }
}

const replies = {
  hang: [say('Thinking'), hang()],
  again: say('Back.'),
  obedient: call('shell', { command: 'sleep 60 & sleep 60 & echo ready; wait' }),
  stubborn: call('shell', { command: "trap '' TERM; sleep 60 & sleep 60 & echo ready; wait" }),
}

export default async function* recovery(): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const model = stack.use(await scriptedModel(({ body }) => replies[body.messages.at(-1).content]))
  const product = troupe(stack, model)
  const server = await product.serve()

  const recoveryMs = await medianOf(9, async () => {
    const { conversationId, ended } = await working(server, product.cwd, 'hang')
    return timed(async () => {
      await server.call('actors.kill', { address: `conversation:${conversationId}`, thread: true })
      await ended
      await server.call('run', { prompt: 'again', conversationId }, () => {})
    })
  })
  yield under('From a killed thread to the end of the next turn', recoveryMs, 300)

  for (const [prompt, what] of [
    ['obedient', 'From cancel to the last process gone'],
    ['stubborn', '  when they ignore SIGTERM'],
  ]) {
    const cancelMs = await medianOf(9, async () => {
      const { conversationId, ended } = await working(server, product.cwd, prompt)
      const pids = await descendantsOf(server.pid)
      const ms = await timed(async () => {
        void server.call('conversation.cancel', { conversationId })
        await until(async () => (await Promise.all(pids.map((pid) => listProcesses(pid)))).flat().length === 0)
      })
      await ended
      return ms
    })
    yield under(what, cancelMs, 200)
  }

  for (const committed of [false, true]) {
    const { firstMs, laterMs, coldMs } = await measureCheckpoint(20_000, committed)
    yield under(`A later checkpoint of 20,000 files${committed ? ' in Git' : ''}`, laterMs, 200)
    yield under('  the same, on a new thread', coldMs, 200)
    yield { what: '  the first', measured: `${firstMs.toFixed(0)} ms` }
  }
}

async function descendantsOf(ancestor: number) {
  const table = await listProcesses()
  const family = [ancestor]
  for (const member of family) family.push(...table.filter(({ parent }) => parent === member).map(({ pid }) => pid))
  if (family.length < 4) throw new Error('The command has not started its children.')
  return family.slice(1)
}

import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { say, scriptedModel } from '../support/scripted-model.ts'
import { type Figure, median, quantile, timed, troupe, under } from './measure.ts'

const now = () => performance.timeOrigin + performance.now()

async function* atOnce(): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  async function* stamps() {
    for (let piece = 0; piece < 100; piece++) yield sleep(50).then(() => say(`${now()} `))
  }
  const product = troupe(stack, stack.use(await scriptedModel(stamps)))
  const { call, pid } = await product.serve()
  const delays = []
  const note = ({ type, text }) =>
    type === 'text' &&
    delays.push(
      ...text
        .trim()
        .split(' ')
        .map((sent) => now() - sent),
    )
  const run = () => call('run', { prompt: 'begin', cwd: product.cwd }, note)
  await run()
  delays.length = 0
  const ms = await timed(() => Promise.all(Array.from({ length: 200 }, run)))
  if (delays.length !== 20_000) throw new Error(`Only ${delays.length} pieces arrived.`)

  yield under('200 conversations at once, each a stream of 5 s', ms, 8000)
  yield under('  delay of a piece, 99th percentile', quantile(delays, 0.99), 150)
  if (process.platform !== 'linux') return
  const megabytes = Number(fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]) / 1024
  yield { what: '  peak memory', measured: `${megabytes.toFixed(0)} MB`, goal: 'under 350 MB', holds: megabytes < 350 }
}

async function* asleep(): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const model = stack.use(await scriptedModel(() => say('Hello.')))
  const [empty, full] = [troupe(stack, model), troupe(stack, model)]
  {
    await using filling = new AsyncDisposableStack()
    const { call } = await full.serve(filling)
    for (let made = 0; made < 10_000; made += 50) {
      await Promise.all(Array.from({ length: 50 }, () => call('run', { prompt: 'begin', cwd: full.cwd }, () => {})))
      model.requests.length = 0
    }
  }
  const times = [[], []]
  for (let round = 0; round < 12; round++) {
    for (const [side, product] of [empty, full].entries()) times[side].push((await product.run('run', 'begin')).ms)
  }
  const [emptyMs, fullMs] = times.map((all) => median(all.slice(1)))
  const measured = `${fullMs.toFixed(0)} ms, against ${emptyMs.toFixed(0)} ms with none`
  yield {
    what: 'One reply beside 10,000 sleeping conversations',
    measured,
    goal: 'within 10%',
    holds: fullMs < emptyMs * 1.1,
  }

  const { call } = await full.serve()
  const actors = await call('actors.list')
  const threads = new Set(actors.map(({ thread }) => thread)).size
  yield {
    what: '  threads and actors for them',
    measured: `${threads} and ${actors.length}`,
    goal: 'none',
    holds: actors.length === 0,
  }
}

export default async function* load(): AsyncIterable<Figure> {
  yield* atOnce()
  yield* asleep()
}

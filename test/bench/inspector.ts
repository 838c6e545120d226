import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchBrowser } from '../support/browser.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'
import { type Figure, median, quantile, scratch, troupe, under } from './measure.ts'

/** Runs so many turns, 25 at a time, each in a new conversation. Gives the ids of those. */
async function converse(server, cwd: string, count: number) {
  const ids = new Set<string>()
  const note = ({ conversationId }) => conversationId && ids.add(conversationId)
  for (let made = 0; made < count; made += 25) {
    await Promise.all(Array.from({ length: 25 }, () => server.call('run', { prompt: 'begin', cwd }, note)))
  }
  return [...ids]
}

async function openApp(stack: AsyncDisposableStack, server) {
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close())
  const page = await browser.newPage({ locale: 'en-US', viewport: { width: 1440, height: 900 } })
  await page.goto(`${server.url}/#token=${server.token}`)
  await page.getByRole('main').waitFor()
  return page
}

/** Shows a conversation's chart, and the timeline of all actors. */
async function openInspector(stack: AsyncDisposableStack, server, conversationId: string) {
  const page = await openApp(stack, server)
  await page.goto(`${server.url}/#/inspector/conversation:${conversationId}`)
  await page.getByRole('application').waitFor()
  await page.getByLabel('Whose steps').selectOption('all')
  return page
}

/** Runs in the page: notes the newest step that each painted frame shows, and each task over 50 ms. */
function observe() {
  const seen = { frames: [], tasks: [] }
  const timeline = document.querySelector('.inspector-timeline')
  new MutationObserver(() => {
    const seq = Number(timeline.querySelector('[data-seq]').getAttribute('data-seq'))
    requestAnimationFrame(() => setTimeout(() => seen.frames.push({ seq, at: Date.now() })))
  }).observe(timeline, { childList: true, subtree: true })
  new PerformanceObserver((list) => seen.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: 'longtask',
  })
  return seen
}

async function* whileOpen(model): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const product = troupe(stack, model)
  const server = await product.serve()
  const ids = await converse(server, product.cwd, 1000)
  const page = await openInspector(stack, server, ids[0])
  // Any message keeps an actor awake for another minute.
  for (const conversationId of ids) await server.call('conversation.show', { conversationId })
  await sleep(1000)

  const seen = await page.evaluateHandle(observe)
  const began = Date.now()
  await Promise.all(
    ids.slice(0, 20).map(async (conversationId, index) => {
      await sleep(index * 50)
      while (Date.now() - began < 10_000) {
        await Promise.all([server.call('run', { prompt: 'again', conversationId }, () => {}), sleep(1000)])
      }
    }),
  )
  const steps = (await server.call('actors.trace')).filter(({ at }) => at >= began)
  const awake = (await server.call('actors.list')).length
  await sleep(2000)
  const { frames, tasks } = await seen.jsonValue()
  const delays = steps.map((step) => (frames.find(({ seq }) => seq >= step.seq)?.at ?? Infinity) - step.at)

  const measured = `${awake} awake, 20 working, ${steps.length} steps in 10 s`
  yield { what: 'The inspector, open', measured, goal: '1,000 actors', holds: awake >= 1000 }
  yield under('  from a transition to the screen, median', median(delays), 250)
  yield under('  the same, 99th percentile', quantile(delays, 0.99), 500)
  yield {
    what: '  longest task of the page',
    measured: tasks.length > 0 ? `${Math.max(...tasks)} ms (${tasks.length} over 50 ms)` : 'none over 50 ms',
    goal: 'under 50 ms',
    holds: tasks.length === 0,
  }
}

const percent = (part: number) => `${(part * 100).toFixed(1)}%`

const share = (what: string, part: number): Figure => ({
  what,
  measured: percent(part),
  goal: 'under 3%',
  holds: part < 0.03,
})

/** The user and system time of all a process's threads, in clock ticks. */
function ticksOf(pid: number) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')
  return Number(fields[11]) + Number(fields[12])
}

/** What an inspector leaves behind: three servers that have shown the app take the same load by turns, and one has been inspected. */
async function* afterClosing(model): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const sides = []
  for (const inspected of [false, true, false]) {
    const product = troupe(stack, model)
    const server = await product.serve()
    const [id] = await converse(server, product.cwd, 200)
    await using viewing = new AsyncDisposableStack()
    await (inspected ? openInspector(viewing, server, id) : openApp(viewing, server))
    sides.push({ server, cwd: product.cwd, ticks: 0 })
  }
  // The first rounds only warm them up.
  for (let round = -12; round < 40; round++) {
    for (const side of [0, 1, 2].map((place) => sides.at((round + place) % 3))) {
      const before = ticksOf(side.server.pid)
      await converse(side.server, side.cwd, 50)
      if (round >= 0) side.ticks += ticksOf(side.server.pid) - before
    }
  }
  const [first, inspected, last] = sides.map(({ ticks }) => ticks)
  yield share('Closed: CPU of 2,000 turns, against never opened', inspected / ((first + last) / 2) - 1)
  yield { what: '  noise: between two that were never opened', measured: percent(Math.abs(last / first - 1)) }
}

const tracing = /supervisor\/(host\/(recorder|redact)|root\/(trace|causes))\.ts|node:internal\/async_(local|context)/

/** The source file of each line of a built file, from the regions that the bundler marks. */
function sourcesOf(url: string) {
  if (!url.endsWith('.cjs')) return []
  let source = ''
  const lines = fs.readFileSync(url.startsWith('file:') ? new URL(url) : url, 'utf8').split('\n')
  return lines.map((line) => {
    source = line.match(/^\/\/#region (.*)/)?.[1] ?? source
    return source
  })
}

/** What is paid whether or not anyone looks: the samples of a profiled server that fall in the code that traces. */
async function* recording(model): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const folder = scratch(stack)
  const options = process.env.NODE_OPTIONS ?? ''
  process.env.NODE_OPTIONS = `${options} --cpu-prof --cpu-prof-dir=${JSON.stringify(folder)}`
  const product = troupe(stack, model)
  process.env.NODE_OPTIONS = options
  {
    await using serving = new AsyncDisposableStack()
    await converse(await product.serve(serving), product.cwd, 1000)
  }
  const profiles = fs.readdirSync(folder).map((name) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8')))
  if (profiles.length < 2) throw new Error('The workers wrote no profile.')
  const nodes = profiles.flatMap(({ nodes }) => nodes).filter(({ callFrame }) => callFrame.functionName !== '(idle)')
  const samples = { all: 0, tracing: 0 }
  for (const [url, frames] of Map.groupBy(nodes, ({ callFrame }) => callFrame.url)) {
    const sources = sourcesOf(url)
    for (const { callFrame, hitCount } of frames) {
      samples.all += hitCount
      if (tracing.test(sources[callFrame.lineNumber] ?? url)) samples.tracing += hitCount
    }
  }
  if (samples.tracing === 0) throw new Error('No sample fell in the code that traces; has it moved?')
  yield share("Closed: the trace's share of a CPU profile", samples.tracing / samples.all)
}

export default async function* inspector(): AsyncIterable<Figure> {
  await using model = await scriptedModel(() => say('Hello.'))
  yield* whileOpen(model)
  if (process.platform === 'linux') yield* afterClosing(model)
  if (process.platform !== 'win32') yield* recording(model)
}

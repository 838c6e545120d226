import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { openStore } from '../../actors/conversation/store/store.ts'
import { Connection } from '../../actors/database/connection.ts'
import { Database } from '../../actors/database/database.ts'
import { databaseFile } from '../../actors/thread-services.ts'
import { systemClock } from '../../supervisor/clock.ts'
import { launchBrowser } from '../support/browser.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'
import { type Figure, medianOf, troupe, under } from './measure.ts'

const answer = (turn) =>
  `## Step ${turn}\n\nThe **loader** reads \`config.json\` once, and then:\n\n- checks it\n- caches it\n\n\`\`\`ts\nconst config = await load(${turn})\n\`\`\`\n\n| Case | Time |\n| --- | --- |\n| cold | ${turn} ms |\n\nThat was answer ${turn}.`

/** Adds turns straight to the database. All but the last few are under a summary, as they would be by then. */
function lengthen(home: string, conversationId: string, turns: number) {
  const connection = new Connection(databaseFile(home))
  const { database, journal } = openStore(new Database(connection), conversationId, systemClock)
  database.transaction(() => {
    for (let turn = 1; turn <= turns; turn++) {
      const turnId = `${conversationId}-${turn}`
      journal.startTurn(turnId, { prompt: `Question ${turn}?` })
      const messageId = journal.startReply(turnId)
      journal.endReply(messageId, answer(turn), '', undefined)
      journal.endTurn(turnId, { status: 'completed' })
      if (turn === turns - 100) journal.summarise('Notes.', messageId, 10_000)
    }
  })
  connection.close()
}

/** 200 pieces a second, for five seconds. */
async function* steadily() {
  const pieces = Array.from({ length: 40 }, (_, turn) => `${answer(turn)}\n\n`)
    .join('')
    .match(/.{1,7}/gs)
    .slice(0, 1000)
  const began = performance.now()
  for (const [index, piece] of pieces.entries())
    yield sleep(Math.max(0, began + index * 5 - performance.now())).then(() => say(piece))
  yield say('\n\n```\n\nThe end.')
}

/** In the page: the time of the first frame after something with this text is there. */
function whenDrawn([selector, text]) {
  return new Promise((resolve) => {
    const look = () => {
      const isThere = [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text))
      requestAnimationFrame(isThere ? () => resolve(performance.now()) : look)
    }
    look()
  })
}

export default async function* page(): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const model = stack.use(
    await scriptedModel(({ body }) => (body.messages.at(-1).content === 'stream' ? steadily() : say('Hello.'))),
  )
  const product = troupe(stack, model)
  const { url, token, call } = await product.serve()
  const browser = await launchBrowser()
  stack.defer(() => browser.close())

  async function visit() {
    const window = await browser.newPage({ viewport: { width: 1400, height: 900 } })
    const scripts = []
    window.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.body()))
    await window.goto(`${url}/#token=${token}`, { waitUntil: 'commit' })
    const readyMs = await window.evaluate(whenDrawn, ['textarea:focus', ''])
    await sleep(200)
    window.removeAllListeners('response')
    const kilobytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000
    return { window, readyMs, kilobytes }
  }

  yield under(
    'Ready to type, from navigation with an empty cache',
    await medianOf(5, () => visit().then(({ window, readyMs }) => window.close().then(() => readyMs))),
    500,
  )
  const { kilobytes } = await visit()
  yield {
    what: '  gzipped script',
    measured: `${kilobytes.toFixed(0)} kB`,
    goal: 'at most 150 kB',
    holds: kilobytes <= 150,
  }

  for (const turns of [2500, 25_000]) {
    let conversationId
    await call('run', { prompt: 'begin', cwd: product.cwd }, (event) => {
      conversationId ??= event.conversationId
    })
    lengthen(product.home, conversationId, turns)
    async function open() {
      const { window } = await visit()
      const began = await window.evaluate((id) => {
        location.hash = `#/chat/${id}`
        return performance.now()
      }, conversationId)
      return { window, ms: (await window.evaluate(whenDrawn, ['.markdown', `answer ${turns}.`])) - began }
    }
    const openMs = await medianOf(5, () => open().then(({ window, ms }) => window.close().then(() => ms)))
    yield under(`Opening a conversation of ${(turns * 2).toLocaleString('en')} messages`, openMs, 300)

    const { window } = await open()
    await sleep(1000)
    await window.evaluate(() => {
      globalThis.longTasks = []
      new PerformanceObserver((list) =>
        globalThis.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
      ).observe({ type: 'longtask' })
    })
    await call('run', { prompt: 'stream', conversationId }, () => {})
    await window.evaluate(whenDrawn, ['.markdown', 'The end.'])
    await sleep(500)
    const tasks = await window.evaluate(() => globalThis.longTasks)
    const measured = tasks.length === 0 ? 'none' : `${tasks.length}, the longest ${Math.max(...tasks)} ms`
    yield { what: '  tasks over 50 ms, at 200 pieces a second', measured, goal: 'none', holds: tasks.length === 0 }
    await window.close()
  }
}

import { call, say, scriptedModel } from '../support/scripted-model.ts'
import { type Figure, median, troupe } from './measure.ts'
import { peerVersion, pi } from './peer.ts'

const rounds = 9

/** Whole processes, taking turns. The first round fills each side's caches, and is not counted. */
async function race(what: string, script, ending: string, files = {}): Promise<Figure> {
  await using stack = new AsyncDisposableStack()
  const model = stack.use(await scriptedModel(script))
  const ours = troupe(stack, model, files)
  const sides = [(prompt) => ours.run('run', prompt), pi(stack, model, ours.cwd)]
  const times = [[], []]
  for (let round = 0; round <= rounds; round++) {
    for (const [side, run] of sides.entries()) {
      const { ms, stdout, stderr } = await run('begin')
      if (!stdout.trimEnd().endsWith(ending)) throw new Error(`A wrong answer in "${what}": ${stderr}`)
      if (round > 0) times[side].push(ms)
      model.requests.length = 0
    }
  }
  const [troupeMs, peerMs] = times.map(median)
  const measured = `${(peerMs / troupeMs).toFixed(2)}x pi ${peerVersion} (${troupeMs.toFixed(0)} against ${peerMs.toFixed(0)} ms)`
  return { what, measured, goal: '2x', holds: peerMs >= 2 * troupeMs }
}

function reads(count: number) {
  const text = (index) => `export const part${index} = [\n${'  "a line of an ordinary source file",\n'.repeat(30)}]\n`
  const files = Object.fromEntries(Array.from({ length: count }, (_, index) => [`part${index}.js`, text(index)]))
  const script = ({ results }) => {
    if (results.length < count) return call('read', { path: `part${results.length}.js` })
    return say(results.every((result, index) => result.includes(`part${index} `)) ? 'Read them all.' : 'Misread.')
  }
  return race(`${count} tool calls`, script, 'Read them all.', files)
}

function pieces(count: number) {
  const hundred = say(...Array(100).fill('piece '))
  return race(
    `${count.toLocaleString('en')} pieces`,
    () => [Array(count / 100).fill(hundred), say('end')],
    `${'piece '.repeat(count)}end`,
  )
}

export default async function* commands(): AsyncIterable<Figure> {
  yield race('One reply', () => say('Hello.'), 'Hello.')
  yield reads(50)
  yield pieces(20_000)
  yield reads(200)
  yield pieces(200_000)
}

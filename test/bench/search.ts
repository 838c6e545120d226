import fs from 'node:fs'
import { indexPath } from '../../actors/conversation/archive/index-file.ts'
import { history } from '../archive/history.ts'
import { type Figure, medianOf, timed, troupe, under } from './measure.ts'

const queries = {
  'a rare word': 'xylophone',
  'the commonest word': 'the',
  'one letter': 't',
  'several common words': 'the that with',
  'the commonest Chinese character': '的',
  'a Chinese phrase': '部署服务',
}

let seed = 1
function random() {
  seed = (seed * 48_271) % 2_147_483_647
  return seed / 2_147_483_647
}
/** As in real text, the word of rank n is about n times rarer than the first. */
const pick = (words: string[]) => words[Math.floor(words.length ** random()) - 1]
const invented = () =>
  Array.from({ length: 3 + random() * 7 }, () => 'etaoinshrdlucmfwypvbgk'[Math.floor(random() ** 2 * 22)]).join('')
const english = ['the', 'that', 'with', ...Array.from({ length: 30_000 }, invented)]
const chinese = [
  '的',
  '部署',
  '服务',
  ...Array.from({ length: 3000 }, (_, index) => String.fromCodePoint(0x4e00 + index)),
]

/** Prompts of 15 words and replies of 75. One conversation in five is in Chinese. */
function conversation(number: number, length: number) {
  const [words, gap] = number % 5 === 0 ? [chinese, ''] : [english, ' ']
  return Array.from({ length }, (_, index) => Array.from({ length: index % 2 ? 75 : 15 }, () => pick(words)).join(gap))
}

/** `TROUPE_BENCH_MESSAGES=1000000` measures another size. */
export default async function* search(): AsyncIterable<Figure> {
  await using stack = new AsyncDisposableStack()
  const messages = Number(process.env.TROUPE_BENCH_MESSAGES ?? 100_000)
  const product = troupe(stack, { url: 'http://127.0.0.1:1' })
  const past = stack.use(history(product.home))
  past.said('rare', ['a xylophone'])
  for (let number = 0; number < (messages - 5000) / 50; number++)
    past.said(`c${number}`, conversation(number, 50), `Chat ${number}`)
  past.said('long', conversation(1, 5000))
  const server = await product.serve()
  const find = (query: string) =>
    timed(async () => {
      if ((await server.call('archive.search', { query })).length === 0) throw new Error(`"${query}" was not found.`)
    })

  const buildMs = await find('xylophone')
  const megabytes = fs.statSync(indexPath(product.home)).size / 1e6
  yield {
    what: `Indexing ${messages.toLocaleString('en')} messages, once`,
    measured: `${(buildMs / 1000).toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
  }
  for (const [what, query] of Object.entries(queries))
    yield under(`Search for ${what}`, await medianOf(9, () => find(query)), 50)

  const afterTurnMs = await medianOf(9, () => {
    past.said('c1', conversation(1, 2))
    return find('xylophone')
  })
  yield under('The first search after a turn', afterTurnMs, 50)
  past.run("DELETE FROM conversations WHERE id = 'c2'")
  yield { what: 'Wiping a conversation of 50 messages', measured: `${(await find('xylophone')).toFixed(0)} ms` }
}

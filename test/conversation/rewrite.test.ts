import { expect, test } from 'vitest'
import { conversation } from '../../contracts/conversation.ts'
import { call, hang, refuse, say } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'
import { chat, expectPaired } from './chat.ts'

const write = call('write', { path: 'a.txt', content: 'new' })
const essay = say('Old words. '.repeat(2000))
const lastRequest = (play) => play.model.requests.at(-1)
const said = ({ messages }) => messages.map(({ turnId, usage, ...rest }) => rest)

test('a prompt takes the place of a turn and all after it, which stay readable in the archive', async () => {
  const play = await chat([say('a'), call('list'), say('b'), say('c'), say('d')])
  await play.turn('A', { files: [{ name: 'a.txt', text: 'apple' }] })
  const second = await play.turn('B')
  await play.turn('C')
  const before = await play.tell('show')
  const { events } = play.watch()
  await play.turn('D', { replace: second.id() })

  expect(await play.texts()).toEqual(['A', 'a', 'D', 'd'])
  expect(lastRequest(play).body.messages).toHaveLength(4)
  await eventually(() => expect(events.flatMap(({ view }) => view?.messages.length ?? [])).toEqual([6, 2]))
  const [copy] = await play.list({ archived: true })
  expect(said(await play.ask(conversation.at(copy.id), 'show', {}))).toEqual(said(before))
  expect((await play.tell('heading')).meter.usage.inputTokens).toBe(500)
})

test('a last turn that produced nothing is replaced with no copy, and its title with it', async () => {
  const play = await chat([refuse(400), say('b')])
  await play.turn('B', { replace: (await play.turn('A')).id() })
  expect([await play.texts(), await play.list({ archived: true })]).toEqual([['B', 'b'], []])
  expect((await play.tell('heading')).title).toBe('B')
})

test('a reply that a crash cut short is archived too', async () => {
  const play = await chat([[say('Half'), hang()]])
  const turn = play.send('A')
  await turn.says('Half')
  await play.crash()
  await turn.done
  await play.turn('A', { replace: turn.id() })
  expect(await play.texts((await play.list({ archived: true }))[0].id)).toEqual(['A', 'Half'])
})

test('nothing is replaced while the conversation works, or for a turn that it does not have', async () => {
  const play = await chat([say('a'), hang()])
  const first = await play.turn('A')
  await expect(play.turn('X', { replace: 'none' })).rejects.toMatchObject({ code: 'conversation.noSuchTurn' })
  play.send('B')
  await play.reaches('callingModel')
  await expect(play.turn('X', { replace: first.id() })).rejects.toMatchObject({ code: 'conversation.busy' })
  expect(await play.texts()).toEqual(['A', 'a', 'B', ''])
})

test('a summary stays until it covers a replaced turn', async () => {
  const play = await chat([essay, say('b')], { internal: () => say('The notes') })
  await play.turn('A')
  const second = await play.turn('B')
  await play.tell('compact', { access: play.access })
  await play.turn('D', { replace: (await play.turn('C')).id() })
  expect(lastRequest(play).raw).toContain('The notes')
  await play.turn('E', { replace: second.id() })
  expect(lastRequest(play).raw).toContain('Old words')
  expect(lastRequest(play).raw).not.toContain('The notes')
})

test('the model is told of files that replaced turns changed, however often, and undo reaches them', async () => {
  const play = await chat([write], { files: { 'a.txt': 'old' } })
  const second = await play.turn('B', { replace: (await play.turn('A')).id() })
  await play.turn('C', { replace: second.id() })
  expect([play.read('a.txt'), lastRequest(play).raw]).toEqual(['new', expect.stringContaining('changed a.txt')])
  await play.tell('undo')
  expect(play.read('a.txt')).toBe('old')
})

test('a branch goes on from its turn, knows of later changes, and has spent nothing', async () => {
  const play = await chat([call('list'), say('a'), write, say('b'), say('c')])
  const first = await play.turn('A')
  await play.turn('B')
  const { id } = await play.tell('branch', { turnId: first.id() })
  const { meter } = await play.ask(conversation.at(id), 'heading', {})
  expect([meter.contextTokens, meter.usage]).toEqual([110, undefined])
  await play.turn('C', { conversationId: id })
  expectPaired(lastRequest(play))
  expect(lastRequest(play).raw).toContain('changed a.txt')
  expect(await play.texts()).toEqual(['A', 'a', 'B', 'b'])
  await play.tell('delete')
  expect(await play.texts(id)).toEqual(['A', 'a', 'C', 'c'])
})

test('a branch keeps a summary only if that ends within it', async () => {
  const play = await chat([essay], { internal: () => say('The notes') })
  const first = await play.turn('A')
  await play.turn('B')
  await play.tell('compact', { access: play.access })
  const third = await play.turn('Third')
  const goOnFrom = async (turn) => {
    await play.turn('Next', { conversationId: (await play.tell('branch', { turnId: turn.id() })).id })
    return lastRequest(play).raw.match(/Old words|The notes|Third/g)
  }
  expect(await goOnFrom(third)).toEqual(['The notes', 'Third'])
  expect(new Set(await goOnFrom(first))).toEqual(new Set(['Old words']))
})

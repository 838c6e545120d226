import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { begin } from '../owner/turns.ts'
import { product } from '../support/product.ts'
import { call, hang, say, scriptedModel } from '../support/scripted-model.ts'
import { eventually } from '../support/stage.ts'

describe.for(['for people', 'as JSON'])('output %s', (form) => {
  /** A product with its server up, and a check that a command prints `words` for people, or else `data`. */
  async function setUp(options) {
    const troupe = product(options)
    const server = await troupe.serve()
    async function check(args, words = '', data = null, launch = {}) {
      if (form === 'as JSON') return expect({ data: await troupe.json(args, launch) }).toMatchObject({ data })
      expect(await troupe.run(args, launch)).toMatchObject({ code: 0, stdout: words && expect.stringContaining(words) })
    }
    return { troupe, server, check }
  }

  test('connections are added, tested, chosen and removed', async () => {
    await using model = await scriptedModel()
    const { server, check } = await setUp({})
    const add = ['connection', 'add', 'mine', '--url', model.url, '--model', 'scripted', '--key-stdin']
    await check(add, 'saved', { name: 'mine', hasKey: true }, { input: 'sk-typed\r\n' })
    await check(['connection', 'use', 'mine'])
    await check(['connection'], 'mine (default)', [{ name: 'mine', isDefault: true }])
    await check(['connection', 'test'], 'answered in', { model: 'scripted' })
    expect(model.internal[0].headers.authorization).toBe('Bearer sk-typed')
    await check(['connection', 'models'], 'scripted', [{ id: 'scripted' }])
    await check(['status'], 'owner-only file', { model: { name: 'mine' }, keys: { kind: 'file' } })
    await check(['connection', 'remove', 'mine'])
    expect(await server.call('connection.list')).toEqual([])
  })

  test('projects are added, changed and removed', async () => {
    const { troupe, server, check } = await setUp({})
    await check(['project', 'add', '--name', 'Site'], troupe.cwd, { name: 'Site', folder: troupe.cwd })
    await check(['project', 'set', 'Site', '--access', 'machine'], 'machine', { access: 'machine' })
    await check(['project', 'list'], 'Site', [{ name: 'Site' }])
    await check(['project', 'remove'])
    expect(await server.call('project.list')).toEqual([])
  })

  test('a conversation is shown, undone, redone, compacted, renamed and deleted', async () => {
    const model = await scriptedModel([call('write', { path: 'a.txt', content: 'new' }), say('Written. '.repeat(500))])
    const { troupe, server, check } = await setUp({ model, files: { 'a.txt': 'old' } })
    const [{ conversationId: id }] = await server.call('run', { prompt: 'write it', cwd: troupe.cwd })
    const content = () => fs.readFileSync(path.join(troupe.cwd, 'a.txt'), 'utf8')
    await check(['conversation', 'show', id], '> write it', { messages: [{ role: 'user' }, { status: 'completed' }] })
    await check(['conversation', 'undo', id], 'restored  a.txt', { restored: ['a.txt'] })
    expect(content()).toBe('old')
    await check(['conversation', 'redo', id], 'restored  a.txt', { restored: ['a.txt'] })
    expect(content()).toBe('new')
    await check(['conversation', 'compact', id], 'tokens became', { tokensAfter: expect.any(Number) })
    await check(['conversation', 'set', id, '--title', 'Mine'], 'Mine', { title: 'Mine' })
    await check(['conversation', 'list', '--project', '.'], 'Mine', [{ id }])
    await check(['conversation', 'delete', id])
    expect(await server.call('conversation.list')).toEqual([])
  })

  test('a working conversation is answered, dequeued, cancelled and inspected from another command', async () => {
    const model = await scriptedModel([call('ask_user', { question: 'Which?' }), hang()])
    const { troupe, server, check } = await setUp({ model })
    const turn = server.call('run', { prompt: 'ask', cwd: troupe.cwd, attended: true })
    await eventually(() => expect(model.requests).toHaveLength(1))
    const [{ id }] = await server.call('conversation.list')
    const queued = await begin(troupe, ['later', '--conversation', id], 'accepted')
    await check(['conversation', 'dequeue', id, queued.events()[0].turnId])
    expect(await queued.outcome).toEqual([1, 'cancelled'])
    await check(['conversation', 'answer', id, 'blue'])
    await eventually(() => expect(model.requests[1].results).toEqual(['blue']))
    const address = `conversation:${id}`
    const including = expect.arrayContaining([expect.objectContaining({ address })])
    await check(['actors'], address, including)
    await check(['actors', 'trace', address], address, including)
    await check(['conversation', 'cancel', id])
    expect((await turn).at(-1).status).toBe('cancelled')
    await check(['actors', 'kill', address])
    await check(['actors', 'restart', address])
  })
})

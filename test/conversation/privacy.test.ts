import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { connections } from '../../contracts/connection.ts'
import { call, refuse, say } from '../support/scripted-model.ts'
import { chat } from './chat.ts'

test('the trace holds no key and no text, and the database no key, even one that the provider repeats', async () => {
  const play = await chat(({ index, headers }) =>
    index === 0
      ? [say('private reply'), call('read', { path: 'private.txt' })]
      : refuse(401, { error: { message: `Wrong key: ${headers.authorization}` } }),
  )
  await play.ask(connections.at(), 'save', { name: 'saved', ...play.access, key: 'sk-saved-90c1e4b2' })
  expect((await play.turn('private prompt')).status).toBe('failed')
  expect((await play.turn('private prompt', { connection: 'saved' })).status).toBe('failed')

  const trace = JSON.stringify([play.supervisor.trace(), play.supervisor.actors()])
  expect(trace).toContain('callingModel')
  expect(trace).not.toMatch(/private|sk-s/)
  const files = fs.readdirSync(play.home).filter((name) => name.startsWith('troupe.db'))
  const stored = files.map((name) => fs.readFileSync(path.join(play.home, name), 'latin1')).join('')
  expect(stored.includes('private prompt')).toBe(true)
  expect([play.access.key, 'sk-saved-90c1e4b2'].filter((key) => stored.includes(key))).toEqual([])
})

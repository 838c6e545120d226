import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { takeLock } from '../../shell/owner/lock.ts'
import { begin } from '../owner/turns.ts'
import { product } from '../support/product.ts'
import { used } from './used.ts'

test('a backup made during a turn is private, holds no secret, and leaves the turn and the lock alone', async () => {
  const troupe = await used()
  const { server, file, home, put, inHome } = troupe
  await server.call('connection.save', { name: 'Mine', ...troupe.model.access, key: 'sk-very-secret' })
  put('skills/later.md', 'a later feature')
  put('skills/Thumbs.db', 'not SQLite at all, though it is so named')
  put('cache/thing', 'only cached')
  put('desktop/Local Storage/log', server.token)
  fs.linkSync(inHome('owner.lock'), inHome('skills/lock'))
  fs.symlinkSync(inHome('keys.json'), inHome('skills/keys'))
  const turn = await begin(troupe, ['hang'])

  const events = await server.call('data.backup', { file })
  expect(events[0]).toEqual({ type: 'progress', fraction: 0 })
  expect(events.at(-1)).toMatchObject({ type: 'done', file, skipped: ['skills/keys', 'skills/lock'] })
  expect(fs.readdirSync(path.dirname(file))).toEqual([path.basename(file)])
  expect(fs.statSync(file).mode & 0o777).toBe(0o600)
  const content = gunzipSync(fs.readFileSync(file)).toString('latin1')
  for (const held of ['a later feature', 'not SQLite at all', 'began']) expect(content).toContain(held)
  for (const secret of ['sk-very-secret', server.token, 'only cached']) expect(content).not.toContain(secret)
  expect(takeLock(home)).toBeUndefined()
  expect(turn.child.exitCode).toBeNull()
})

test('a backup goes neither over a file unasked, nor into the data folder, even through a link', async () => {
  const { run, json, server, file, home, cwd } = await used()
  fs.writeFileSync(file, 'precious')
  expect(await run(['data', 'backup', file])).toMatchObject({ code: 2, stderr: expect.stringContaining('exists') })
  expect(fs.readFileSync(file, 'utf8')).toBe('precious')
  expect((await json(['data', 'backup', file, '--overwrite'])).bytes).toBe(fs.statSync(file).size)

  fs.symlinkSync(home, path.join(cwd, 'link'))
  for (const [where, code] of [
    [path.join(cwd, 'link/b.tar.gz'), 'data.insideDataFolder'],
    [path.join(cwd, 'nowhere/b.tar.gz'), 'data.missing'],
    ['b.tar.gz', 'data.notAbsolute'],
  ])
    await expect(server.call('data.backup', { file: where })).rejects.toMatchObject({ code })
  expect((await json(['data', 'backup'])).file).toMatch(/troupe test [^/]+\/troupe-backup-[\d-]+\.tar\.gz$/)
})

test('restoring in a running app interrupts work, brings everything back, and sets the rest aside', async () => {
  const troupe = await used()
  const { server, file, put, read, turn, inHome, model, cwd } = troupe
  for (const name of ['Kept', 'Lost']) await server.call('connection.save', { name, ...model.access })
  const { conversationId } = await turn('write')
  const large = randomBytes(5 * 2 ** 20).toString('hex')
  put('workspace/笔记.txt', 'then')
  put('workspace/env/large', large)
  put('workspace/odd\\..\\name', 'left out, since it would spoil the restore')
  fs.symlinkSync('../笔记.txt', inHome('workspace/env/link'))
  fs.symlinkSync('link', inHome('workspace/env/link-to-link'))
  await server.call('data.backup', { file })

  await server.call('connection.remove', { name: 'Lost' })
  put('workspace/笔记.txt', 'later')
  put('mine.txt', 'not in the backup')
  const running = await begin(troupe, ['hang'])
  const { setAside } = await troupe.json(['data', 'restore', file])

  expect((await running.outcome)[1]).toBe('interrupted')
  expect(await troupe.conversationIds()).toEqual([conversationId])
  expect([read('workspace/env/link-to-link'), read('mine.txt')]).toEqual(['then', 'not in the backup'])
  expect(read('workspace/env/large') === large).toBe(true)
  expect(fs.readFileSync(path.join(setAside, 'workspace/笔记.txt'), 'utf8')).toBe('later')
  expect(fs.readFileSync(path.join(setAside, 'troupe.db'), 'latin1')).toContain(running.conversationId)
  expect((await server.call('status')).pid).toBe(server.child.pid)
  await server.call('conversation.undo', { conversationId })
  expect(fs.readFileSync(path.join(cwd, 'note.txt'), 'utf8')).toBe('old')
  await server.call('connection.test', { name: 'Kept' })
  await expect(server.call('connection.test', { name: 'Lost' })).rejects.toMatchObject({ code: 'connection.keyLost' })
})

test('a backup revives another data folder whose database is damaged, and its workspace moves with it', async () => {
  const { server, file, turn, read } = await used()
  const { conversationId } = await turn('write', {})
  await server.call('data.backup', { file })
  const other = product()
  fs.mkdirSync(other.home)
  fs.writeFileSync(path.join(other.home, 'troupe.db'), 'ruined '.repeat(999))
  expect((await other.run(['status'])).stderr).toContain('"troupe data restore FILE"')

  const { setAside } = await other.json(['data', 'restore', file])
  expect(fs.readFileSync(path.join(setAside, 'troupe.db'), 'utf8')).toContain('ruined')
  expect(await other.json(['project', 'list'])).toMatchObject([{ folder: path.join(other.home, 'workspace') }])
  expect(await other.json(['conversation', 'list'])).toMatchObject([{ id: conversationId }])
  await other.run(['conversation', 'undo', conversationId])
  expect(read('workspace/note.txt')).toBe('new')
})

import { expect, test } from 'vitest'
import { connections } from '../../contracts/connection.ts'
import { say } from '../support/scripted-model.ts'
import { chat, modelSaying } from './chat.ts'

test("a conversation's own connection wins over the caller's, which wins over the default", async () => {
  const play = await chat(() => say('brought'))
  for (const name of ['default', 'own']) {
    await play.ask(connections.at(), 'save', { name, ...(await modelSaying(() => say(name))).access })
  }
  expect((await play.turn('Who?', { access: undefined })).text()).toBe('default')
  expect((await play.turn('Who?')).text()).toBe('brought')
  expect((await play.turn('Who?', { connection: 'own' })).text()).toBe('own')
  expect((await play.turn('Who?')).text()).toBe('own')
  await play.tell('update', { connection: null })
  expect((await play.turn('Who?')).text()).toBe('brought')
})

test('without a model the turn fails, and its prompt is kept', async () => {
  const play = await chat()
  expect((await play.turn('Remember me', { access: undefined })).fault.code).toBe('connection.none')
  expect((await play.tell('show')).messages[0].text).toBe('Remember me')
})

test('a connection that does not exist cannot be chosen', async () => {
  const play = await chat()
  await expect(play.tell('update', { connection: 'nowhere' })).rejects.toMatchObject({ code: 'connection.notFound' })
})

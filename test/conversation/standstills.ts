import { once } from 'node:events'
import http from 'node:http'
import { onTestFinished } from 'vitest'
import { projects } from '../../contracts/project.ts'
import { call, hang, refuse, say } from '../support/scripted-model.ts'
import { chat, overflow } from './chat.ts'

const neverRun = call('write', { path: 'never.txt', content: 'x' })

/** For each state that a turn can stay in, the reply that keeps it there and the event that shows it has arrived. */
export const standstills = {
  callingModel: { reply: () => [say('So far'), hang()], sign: 'text' },
  'runningTools.working': { reply: (url) => [call('web_fetch', { url }), neverRun], sign: 'tool' },
  waitingForAnswer: { reply: () => [call('ask_user', { question: 'Which?' }), neverRun], sign: 'question' },
  'turn.compacting': { reply: overflow, sign: 'compacting' },
  'retrying.waiting': { reply: () => refuse(429, {}, { 'retry-after': '60' }), sign: 'retrying' },
}

/** A chat whose second turn stands in this state. */
export async function caughtIn(state, options = {}) {
  const { reply, sign } = standstills[state]
  const play = await chat([say('A long answer. '.repeat(500)), reply(await silentPage())], {
    internal: [hang()],
    ...options,
  })
  await play.ask(projects.at(), 'update', { id: play.projectId, privateNetwork: true })
  await play.turn('First')
  const turn = play.send('Second', { attended: true })
  await turn.yields(sign)
  await play.reaches(state)
  return { play, turn }
}

async function silentPage() {
  const server = http.createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}/`
}

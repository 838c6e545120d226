import { chat, unavailable } from '../conversation/chat.ts'
import { call, hang, refuse, say } from '../support/scripted-model.ts'

/** A conversation that has written a file, retried, failed with the key in the error, and been cancelled. */
export async function busyChat(options = {}) {
  const replies = [
    () => [say('planted reply'), call('write', { path: 'planted.txt', content: 'planted content' })],
    unavailable,
    () => say('planted answer'),
    ({ headers }) => refuse(401, { error: { message: `planted refusal of ${headers.authorization}` } }),
    () => [say('planted start'), hang()],
  ]
  const play = await chat((request) => replies[request.index](request), { settings: { key: 'sk-planted' }, ...options })
  const first = play.send('planted prompt')
  await play.reaches('retrying')
  await play.advance(1000)
  await first.done
  await play.turn('planted again')
  const last = play.send('planted last')
  await last.says('planted start')
  play.supervisor.cancel(play.address)
  const ending = await last.done
  await play.rests()
  return { ...play, ending }
}

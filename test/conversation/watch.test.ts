import { expect, test } from 'vitest'
import { applyEvent } from '../../shell/ui/chat/apply-event.ts'
import { call, say, think } from '../support/scripted-model.ts'
import { eventually, threadModes } from '../support/stage.ts'
import { chat, longPrompt } from './chat.ts'
import { caughtIn, standstills } from './standstills.ts'

const agree = (play, watchers) =>
  eventually(async () => {
    const fresh = await play.tell('show')
    for (const { events } of watchers) expect(events.reduce(applyEvent, undefined)).toEqual(fresh)
  })

test.each(threadModes)(
  'watchers who join at any moment see what a fresh view shows, on %s threads',
  async (threads) => {
    const [reply, title] = [Promise.withResolvers(), Promise.withResolvers()]
    const play = await chat(
      [
        [think('Hm.'), say('One'), reply.promise, say(' two'), call('write', { path: 'a.txt', content: 'a' })],
        say('Written.'),
        [call('ask_user', { question: 'More?' }), call('list')],
      ],
      { threads, internal: [[title.promise, say('Late title')]] },
    )
    const watchers = [play.watch()]
    const join = () => agree(play, [...watchers, watchers[watchers.push(play.watch()) - 1]])

    const first = play.send(longPrompt)
    await first.says('One')
    await join()
    const second = await play.queue('Second')
    await play.tell('enqueue', { turnId: 'held', prompt: 'Later' })
    await join()
    reply.resolve()
    await second.yields('question')
    await join()
    title.resolve()
    await play.reaches('title.idle')
    await join()
    await play.tell('cancel')
    await second.done
    await join()
    await play.tell('undo')
    await play.tell('update', { title: 'Mine' })
    await join()
  },
)

test.each(Object.keys(standstills))('a watcher keeps up with a turn that is cancelled in %s', async (state) => {
  const { play, turn } = await caughtIn(state)
  const watcher = play.watch()
  await play.tell('cancel')
  await turn.done
  await agree(play, [watcher])
})

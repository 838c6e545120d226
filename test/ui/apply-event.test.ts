import { expect, test } from 'vitest'
import { conversation, conversations } from '../../contracts/conversation.ts'
import { projects } from '../../contracts/project.ts'
import { applyEvent } from '../../shell/ui/chat/apply-event.ts'
import { temporaryFolder } from '../support/folders.ts'
import { call, say, scriptedModel, think } from '../support/scripted-model.ts'
import { eventually, stage } from '../support/stage.ts'

test('a view kept up by events equals a fresh one', async () => {
  await using model = await scriptedModel([
    [think('Let me see.'), say('Look', 'ing.'), call('read', { path: 'a' }), call('read', { path: 'missing' })],
    say('Found ', 'it.'),
  ])
  const { ask, send } = await stage()
  const project = await ask(projects.at(), 'add', { folder: temporaryFolder({ a: 'text' }) })
  const address = conversation.at((await ask(conversations.at(), 'create', { projectId: project.id })).id)
  const { events } = send(address, 'watch', {})
  await ask(address, 'enqueue', { turnId: 'one', prompt: 'look' })
  await ask(address, 'follow', { turnId: 'one', access: model.access })

  const fresh = await ask(address, 'show', {})
  await eventually(() => expect(fresh).toMatchObject(JSON.parse(JSON.stringify(events.reduce(applyEvent, undefined)))))
  expect(fresh.messages[1].parts).toHaveLength(5)
})

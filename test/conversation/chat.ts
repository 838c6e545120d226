import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { conversation, conversations } from '../../contracts/conversation.ts'
import { projects } from '../../contracts/project.ts'
import { runAnswers } from '../../shell/owner/procedures/run.ts'
import { temporaryFolder } from '../support/folders.ts'
import { refuse, scriptedModel } from '../support/scripted-model.ts'
import { eventually, stage } from '../support/stage.ts'

export const longPrompt = 'Please look through this project and tell me what every part of it is for'
export const overflow = () => refuse(400, { error: { message: "This model's maximum context length is 8192 tokens" } })
export const unavailable = () => refuse(503, { error: { message: 'Overloaded' } })

/** A model server that is closed when the test ends. */
export async function modelSaying(script = [], options = {}) {
  const model = await scriptedModel(script, options)
  onTestFinished(model.close)
  return model
}

/**
 * One conversation in a new project, with a scripted model, driven as the shell drives it.
 * `settings` are those of the model's connection; `after` is an earlier chat to reopen. The rest goes to `stage`.
 */
export async function chat(script = [], { files = {}, protocol, internal, settings, after, ...options } = {}) {
  vi.stubEnv('TROUPE_KEY_STORE', 'file')
  const model = await modelSaying(script, { protocol, internal })
  const access = { ...model.access, ...settings }
  const folder = after?.folder ?? temporaryFolder(files)
  const play = await stage({ home: after?.home, ...options })
  const { id: projectId } = await play.ask(projects.at(), 'open', { folder })
  const id = after?.id ?? (await play.ask(conversations.at(), 'create', { projectId })).id
  const address = conversation.at(id)
  const procedures = runAnswers(play.ask, () => {})
  const tell = (type, input = {}) => play.ask(address, type, input)

  function follow(procedure, request) {
    const events = []
    const interest = new AbortController()
    const stream = { onEvents: (batch) => void events.push(...batch), signal: interest.signal }
    const done = procedures[procedure]({ conversationId: id, access, ...request }, stream).then(() => events.at(-1))
    done.catch(() => {})
    const all = (type) => events.filter((event) => event.type === type)
    const text = () => all('text').reduce((whole, piece) => whole + piece.text, '')
    return {
      events,
      done,
      all,
      text,
      id: () => events[0]?.turnId,
      leave: () => interest.abort(),
      says: (words) => eventually(() => expect(text()).toContain(words)),
      yields: (type, count = 1) => eventually(() => all(type)[count - 1] ?? expect.fail(`No ${type} event came.`)),
    }
  }
  const send = (prompt, request = {}) => follow('run', { prompt, ...request })

  return {
    ...play,
    id,
    projectId,
    address,
    folder,
    model,
    access,
    tell,
    /** Sends a prompt without waiting. */
    send,
    resume: (turnId, request = {}) => follow('resume', { turnId, ...request }),
    /** Sends a prompt, and waits until its turn has ended. */
    async turn(prompt, request = {}) {
      const turn = send(prompt, request)
      return { ...turn, ...(await turn.done) }
    },
    /** Sends a prompt, and waits until it stands in the line. */
    async queue(prompt, request = {}) {
      const turn = send(prompt, request)
      const inLine = () => ({ turnId: turn.id(), prompt, held: false })
      await eventually(async () => expect((await tell('heading')).queue).toContainEqual(inLine()))
      return turn
    },
    watch: (input = {}) => play.send(address, 'watch', input),
    working: procedures['conversation.working'],
    list: (input = {}) => play.ask(conversations.at(), 'list', input),
    /** The texts of another conversation's messages, or of this one's. */
    texts: async (other = id) => (await play.ask(conversation.at(other), 'show', {})).messages.map(({ text }) => text),
    reaches: (state) => play.reaches(address, state),
    rests: () => play.reaches(address, 'work.idle, title.idle'),
    /** Crashes the actor or its thread, and lets the back-off pass. */
    async crash(what = 'actor') {
      play.supervisor.kill(address, what)
      await play.advance(100)
    },
    answers: async () => (await tell('show')).messages.filter(({ role }) => role === 'assistant'),
    /** The last thing that the user said in each request. */
    prompts: () => model.requests.map(({ body }) => body.messages.at(-1).content.split('\n\n').at(-1)),
    read: (name) => (fs.existsSync(path.join(folder, name)) ? fs.readFileSync(path.join(folder, name), 'utf8') : null),
  }
}

/** Every call in a Chat Completions request has its result, and every result its call. */
export function expectPaired({ body: { messages } }) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id)
  expect(messages.flatMap((message) => message.tool_call_id ?? [])).toEqual(calls)
}

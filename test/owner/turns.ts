import { say, scriptedModel } from '../support/scripted-model.ts'

/** A model that says "began", and ends its reply to a prompt only once the test releases that prompt. */
export async function patientModel() {
  const gates = new Map()
  const gate = (prompt) => {
    if (!gates.has(prompt)) gates.set(prompt, Promise.withResolvers())
    return gates.get(prompt)
  }
  const model = await scriptedModel(({ body }) => [say('began'), gate(body.messages.at(-1).content).promise])
  return { ...model, release: (prompt) => gate(prompt).resolve(say(' and ended')) }
}

/** Starts a turn, and waits until it has printed `until`. */
export async function begin(troupe, args, until = 'began') {
  const turn = troupe.launch(['run', '--json', ...args])
  await turn.prints(until)
  const outcome = turn.ended.then(({ code, events }) => [code, events().at(-1).status])
  return { ...turn, conversationId: turn.events()[0].conversationId, outcome }
}

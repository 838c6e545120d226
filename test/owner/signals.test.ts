import { describe, expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { begin, patientModel } from './turns.ts'

async function ownerAndClient() {
  const model = await patientModel()
  const troupe = product({ model })
  return { model, troupe, owner: await begin(troupe, ['owner']), client: await begin(troupe, ['client']) }
}

/** Presses Ctrl-C until the command has ended. */
function insist({ child, outcome }) {
  const pressing = setInterval(() => child.kill('SIGINT'), 100)
  return outcome.finally(() => clearInterval(pressing))
}

describe.skipIf(process.platform === 'win32')('signals', () => {
  test.for([
    ['owner', 'client'],
    ['client', 'owner'],
  ])("Ctrl-C at the %s cancels its turn, and the %s's goes on", async ([stopped, other]) => {
    const both = await ownerAndClient()
    both[stopped].child.kill('SIGINT')
    await both[stopped].prints('"done"')
    both.model.release(other)
    expect(await both[other].outcome).toEqual([0, 'completed'])
    expect(await both[stopped].outcome).toEqual([130, 'cancelled'])
  })

  test("a second Ctrl-C at the owner interrupts its clients' work too", async () => {
    const { owner, client } = await ownerAndClient()
    expect(await insist(owner)).toEqual([130, 'cancelled'])
    expect(await client.outcome).toEqual([1, 'interrupted'])
  })

  test.for([
    ['SIGTERM', 130],
    ['SIGKILL', null],
  ])('%s at the owner interrupts a client, whose turn is kept and not repeated', async ([signal, code]) => {
    const { model, troupe, owner, client } = await ownerAndClient()
    owner.child.kill(signal)
    expect(await client.outcome).toEqual([1, 'interrupted'])
    expect(await owner.ended).toMatchObject({ code })
    const { messages } = await troupe.json(['conversation', 'show', client.conversationId])
    expect(messages).toMatchObject([{ text: 'client' }, { status: 'interrupted' }])
    expect(model.requests).toHaveLength(2)
  })

  test.for(['SIGTERM', 'SIGKILL'])('a prompt queued at %s is held until it is resumed', async (signal) => {
    const model = await patientModel()
    const troupe = product({ model })
    const { child, ended, conversationId } = await begin(troupe, ['first'])
    const queued = await begin(troupe, ['second', '--conversation', conversationId], 'accepted')
    child.kill(signal)
    await Promise.all([ended, queued.ended])
    const { queue } = await troupe.json(['conversation', 'show', conversationId])
    expect(queue).toMatchObject([{ prompt: 'second', held: true }])
    model.release('second')
    expect(await troupe.run(['conversation', 'resume', conversationId])).toMatchObject({
      code: 0,
      stdout: 'began and ended\n',
    })
  })

  test('a suspended owner is named, its client can still leave, and nothing runs late when it resumes', async () => {
    const { model, troupe, owner, client } = await ownerAndClient()
    owner.child.kill('SIGSTOP')
    const late = troupe.run(['run', 'late'])
    expect(await insist(client)).toEqual([130, 'cancelled'])
    expect(await late).toMatchObject({ code: 1, stderr: expect.stringContaining(`(process ${owner.child.pid})`) })
    owner.child.kill('SIGCONT')
    model.release('owner')
    expect(await owner.outcome).toEqual([0, 'completed'])
    expect(model.requests).toHaveLength(2)
  }, 60_000)
})

import { describe, expect, test } from 'vitest'
import { eventually, stage, threadModes } from '../support/stage.ts'
import { cast } from './cast.ts'

describe.each(threadModes)('on %s threads', (threads) => {
  test('a message is parsed by its schema, and answered by the actor at its address', async () => {
    const { ask } = await stage({ cast, threads })
    expect(await ask('puppet:a', 'add', { a: 2 })).toBe(3)
    expect(await ask('puppet:with:colons', 'whoami')).toMatchObject({ id: 'with:colons' })
  })

  test('a wrong message is refused with its cause, and the actor lives on', async () => {
    const { ask, reaches, statusOf } = await stage({ cast, threads })
    const invalid = { code: 'general.invalid', badInput: true, message: expect.stringContaining('a: ') }
    await expect(ask('puppet:a', 'add', { a: 'two' })).rejects.toMatchObject(invalid)
    await expect(ask('puppet:a', 'toString')).rejects.toMatchObject({ code: 'supervisor.unknownMessage' })
    await expect(ask('constructor:a', 'add')).rejects.toMatchObject({ code: 'supervisor.unknownKind' })
    await expect(ask('puppet:a', 'note', () => {})).rejects.toMatchObject({ name: 'Fault' })
    await reaches('puppet:a', 'ready')
    expect(statusOf('puppet:a')).toMatchObject({ state: 'ready', restarts: 0, mailbox: 0 })
  })

  test('a fault keeps its code and details through another actor', async () => {
    const { ask } = await stage({ cast, threads })
    const fault = { name: 'Fault', code: 'stop.timed_out', details: { hint: 'kept' } }
    await expect(ask('puppet:a', 'relay', { to: 'loner:b', type: 'refuse' })).rejects.toMatchObject(fault)
  })

  test('messages start in the order that they were sent, also while the actor wakes', async () => {
    const { ask } = await stage({ cast, threads })
    const numbers = [...Array(200).keys()]
    await Promise.all(numbers.map((number) => ask('puppet:a', 'note', number)))
    expect(await ask('puppet:a', 'notes')).toEqual(numbers)
  })

  test('an actor that refuses to wake answers with its fault, and leaves nothing', async () => {
    const { ask, supervisor } = await stage({ cast, threads })
    await expect(ask('puppet:unwilling', 'notes')).rejects.toMatchObject({ code: 'stop.cancelled' })
    await eventually(() => expect(supervisor.actors()).toEqual([]))
  })
})

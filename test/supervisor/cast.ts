import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { threadId } from 'node:worker_threads'
import { createActor, createMachine } from 'xstate'
import * as z from 'zod/mini'
import { defineContract } from '../../contracts/actor.ts'
import { stopFault, stopReason } from '../../contracts/supervision.ts'
import { defineActor } from '../../supervisor/actor.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'

export const cast = new URL(import.meta.url)

const takes = (input = z.unknown()) => ({ input, output: z.unknown() })

/** Each handler of a puppet does one thing that an actor can do. */
function puppetHandlers(context) {
  const notes = []
  const scopes = new Map()
  const reservations = []
  const gate = Promise.withResolvers()
  let emitted = 0
  const scopeOf = (id) => scopes.get(id)

  return {
    add: ({ a, b }) => a + b,
    whoami: () => ({ id: context.id, threadId }),
    note: (text) => notes.push(text),
    notes: () => notes,
    write: (file) => fs.writeFileSync(file, ''),
    refuse: () => Promise.reject(stopFault('timed_out', { hint: 'kept' })),
    fail: () => Promise.reject(new Error('a bug')),
    throwLater: () => new Promise(() => setImmediate(() => Promise.reject(new Error('a stray bug')))),
    hang: () => new Promise(() => {}),
    spin() {
      for (;;);
    },
    hoard() {
      for (;;) notes.push(new Array(100_000).fill(notes.length))
    },
    open: () => gate.resolve(),
    async wait(_, { signal, emit }) {
      emit('waiting')
      await Promise.race([gate.promise, whenAborted(signal)])
      notes.push(signal.aborted ? stopReason(signal) : 'opened')
      emit('done')
      return notes.at(-1)
    },
    async count(to, call) {
      for (emitted = 0; emitted < to && !call.signal.aborted; await call.backlog()) call.emit(emitted++)
      return emitted
    },
    emitted: () => emitted,
    emitFunction: (_, { emit }) => emit(() => {}),
    relay: ({ to, type, input }, call) =>
      context.ask(to, type, input, {
        signal: call.signal,
        onEvents(events) {
          for (const event of events) call.emit(event)
          return call.backlog()
        },
      }),
    tell: ({ to, type, input }) => void context.ask(to, type, input).catch(() => {}),
    /** Acts on after its end, as an actor with a bug might. */
    haunt(victim, call) {
      return whenAborted(context.signal).then(() => {
        call.emit('boo')
        context.openScope({ priority: 'interactive' })
        return context.ask(victim, 'note', 'boo')
      })
    },

    /** Opens a scope, and closes it when it is cancelled, unless it is stubborn. */
    async begin({ stubborn, ...options } = {}) {
      const scope = context.openScope(options)
      scopes.set(scope.share(), scope)
      if (!stubborn) void whenAborted(scope.signal).then(() => scope.close())
      await scope.opened
      return scope.share()
    },
    /** Opens children that each cost a tool call, and spends some tokens. Only then does it share their parent. */
    async spendAlone({ limits, children }) {
      const scope = context.openScope({ limits })
      await scope.opened
      const opening = Array.from({ length: children }, () => scope.child({ charge: { toolCalls: 1 } }).opened)
      const outcomes = await Promise.allSettled(opening)
      const reservation = await scope.reserve({ tokens: 80 })
      reservation.settle({ tokens: 30 })
      const alone = await scope.remaining()
      scopes.set(scope.share(), scope)
      return { id: scope.share(), alone, refusals: outcomes.flatMap(({ reason }) => reason?.code ?? []) }
    },
    outcome: (id) => (scopeOf(id).signal.aborted ? stopReason(scopeOf(id).signal) : 'running'),
    cancel: (id) => scopeOf(id).cancel('cancelled'),
    close: (id) => scopeOf(id).close(),
    closeAll: () => Promise.all([...scopes.values()].map((scope) => scope.close())),
    remaining: (id) => scopeOf(id).remaining(),
    reserve: async ({ id, amounts }) => reservations.push(await scopeOf(id).reserve(amounts)) - 1,
    settle: ({ reservation, used }) => reservations[reservation].settle(used),

    /** Starts a script in a scope. Answers with its pid and those on the first line that it prints. */
    async run({ id, script }, { emit }) {
      const name = `PUPPET_${process.pid}_${Math.random().toString(36).slice(2)}`
      const env = { ...process.env, [name]: '1' }
      const child = spawn('sh', ['-c', script], { detached: true, env, stdio: ['ignore', 'pipe', 'ignore'] })
      const [line] = await once(child.stdout, 'data')
      const pids = [child.pid, ...(String(line).match(/\d+/g) ?? []).map(Number)]
      emit(pids)
      await scopeOf(id).own({ pid: child.pid, marker: `${name}=1` })
      return pids
    },
  }
}

export const puppet = defineContract('puppet', {
  ...Object.fromEntries(Object.keys(puppetHandlers({})).map((type) => [type, takes()])),
  add: takes(z.object({ a: z.number(), b: z._default(z.number(), 1) })),
})

const puppetActor = defineActor(puppet, (context) => {
  if (context.id === 'unwilling') throw stopFault('cancelled')
  if (context.id === 'stillborn') throw new Error('a bug at birth')
  return { handlers: puppetHandlers(context) }
})

const lampMachine = createMachine({
  initial: 'off',
  on: { burnOut: '.spent', explode: { actions: () => JSON.parse('{') } },
  states: {
    off: { tags: 'resting', on: { press: 'on', jam: 'jammed' } },
    on: { on: { press: 'off', cancel: 'fading' } },
    fading: { after: { 20: 'off' } },
    jammed: {},
    spent: { type: 'final' },
  },
})

const lamp = defineContract('lamp', { send: takes(z.array(z.looseObject({ type: z.string() }))) })

const lampActor = defineActor(lamp, ({ id, clock }) => {
  const machine = createActor(lampMachine, { clock })
  if (id === 'dud') machine.send({ type: 'burnOut' })
  function send(events) {
    for (const event of events) machine.send(event)
    return machine.getSnapshot().value
  }
  return { machine, handlers: { send } }
})

const played = (actor, policy = {}) => ({ load: async () => ({ default: actor }), ...policy })

export const kinds = {
  puppet: played(puppetActor),
  loner: played(puppetActor, { thread: 'dedicated' }),
  lamp: played(lampActor),
  lantern: played(lampActor),
}

import { fromPromise, type NonReducibleUnknown, type PromiseActorLogic } from 'xstate'

/** Declares the type of an effect that a machine names. Its actor provides the real one, and a test its own. */
export function effect<Output = void, Input = NonReducibleUnknown>(): PromiseActorLogic<Output, Input> {
  return fromPromise(() => Promise.reject(new Error('This effect was not provided.')))
}

import { useSignal } from '@preact/signals'
import { useEffect } from 'preact/hooks'
import type { ListedModel, ProviderAccess } from '../../../contracts/connection.ts'
import { type FaultData, toFault } from '../../../contracts/fault.ts'
import { call } from '../api/call.ts'

const typingPauseMs = 400

export interface ModelList {
  loading?: true
  models?: ListedModel[]
  fault?: FaultData
}

/** A provider's models, fetched again once the user stops typing. `name` is the connection that lends its key. */
export function useModelList(name: string | undefined, access: ProviderAccess | undefined): ModelList {
  const list = useSignal<ModelList>({})
  useEffect(() => {
    list.value = access ? { loading: true } : {}
    if (!access) return undefined
    const stale = new AbortController()
    const timer = setTimeout(async () => {
      const outcome = await call('connection.models', { name, access }, { signal: stale.signal }).then(
        (models) => ({ models }),
        (error: unknown) => ({ fault: toFault(error) }),
      )
      if (!stale.signal.aborted) list.value = outcome
    }, typingPauseMs)
    return () => {
      clearTimeout(timer)
      stale.abort()
    }
  }, [access?.protocol, access?.url, access?.key])
  return list.value
}

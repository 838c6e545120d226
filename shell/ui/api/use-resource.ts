import { useEffect, useMemo } from 'preact/hooks'
import type { Topic } from '../../../contracts/changes.ts'
import { Resource } from './resource.ts'
import { onChange } from './topics.ts'

/** A resource that is made anew when its inputs change, and fetched again when its topic does. */
export function useResource<Value>(fetch: () => Promise<Value>, inputs: unknown[], topic?: Topic): Resource<Value> {
  const resource = useMemo(() => new Resource(fetch), inputs)
  useEffect(() => topic && onChange(topic, resource.refresh), [resource, topic])
  return resource
}

import type { ComponentChildren, JSX } from 'preact'
import type { Resource } from '../api/resource.ts'
import { words } from '../language/words.ts'
import { Button, Spinner } from './button.tsx'
import { FaultNotice } from './notice.tsx'

/** Shows a resource's value once it has one, and until then that it is loading, or why it failed. */
export function Loaded<Value>({
  from,
  children,
}: {
  from: Resource<Value>
  children(value: Value): ComponentChildren
}): JSX.Element {
  const [data, fault] = [from.data.value, from.fault.value]
  if (data !== undefined) return <>{children(data)}</>
  return fault ? (
    <FaultNotice fault={fault} action={<Button onClick={from.refresh}>{words('retry')}</Button>} />
  ) : (
    <Loading />
  )
}

export function Loading(): JSX.Element {
  return (
    <div class="empty" role="status" aria-label={words('loading')}>
      <Spinner />
    </div>
  )
}

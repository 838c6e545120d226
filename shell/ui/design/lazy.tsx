import type { ComponentType, JSX } from 'preact'
import { Resource } from '../api/resource.ts'
import { Loaded } from './loaded.tsx'

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => JSX.Element {
  let code: Resource<ComponentType<Props>> | undefined
  return (props) => {
    code ??= new Resource(load)
    return <Loaded from={code}>{(Component) => <Component {...props} />}</Loaded>
  }
}

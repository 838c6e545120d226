import type { JSX } from 'preact'

/** Names with their values. One that has no value is left out. */
export function Facts({ facts, look }: { facts: (string | undefined)[][]; look: string }): JSX.Element {
  return (
    <dl class={look}>
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  )
}

import type { ComponentChildren, JSX } from 'preact'

/** A row of a card: what a setting is, and its control. */
export function SettingRow({
  title,
  about,
  children,
}: {
  title: string
  about: string
  children: ComponentChildren
}): JSX.Element {
  return (
    <div class="row setting-row">
      <div class="grow">
        <h3>{title}</h3>
        <p class="muted small">{about}</p>
      </div>
      {children}
    </div>
  )
}

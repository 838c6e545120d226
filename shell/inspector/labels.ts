/** What XState leaves on a guard or an action, whether it is named with parameters, built in, or a plain function. */
interface Marks {
  name?: string
  type?: string
  params?: unknown
  guards?: unknown[]
  stateValue?: unknown
  assignment?: unknown
}

/** A guard's name or, for one that is written inline, its condition. */
export function guardLabel(guard: unknown): string {
  if (typeof guard === 'string') return guard
  const { name, type = '', params, guards, stateValue } = guard as Marks
  if (typeof guard !== 'function') return isLiteral(params) ? `${type}(${[params].flat().join(', ')})` : type
  if (stateValue) return `in ${typeof stateValue === 'string' ? stateValue : JSON.stringify(stateValue)}`
  if (guards) return name === 'not' ? `not ${guardLabel(guards[0])}` : `(${guards.map(guardLabel).join(` ${name} `)})`
  return name && name !== 'guard' ? name : conditionOf(String(guard))
}

/** Leaves out the actions with which XState itself starts and stops a state's timers. */
export function actionLabels(actions: readonly unknown[]): string[] {
  return actions.flatMap((action) => {
    if (typeof action === 'string') return action
    const { name, type, assignment } = action as Marks
    if (isTimer(action)) return []
    if (typeof assignment === 'object') return `assign ${Object.keys(assignment ?? {}).join(', ')}`
    if (type) return type.replace('xstate.', '')
    return name && !['actions', 'entry', 'exit'].includes(name) ? name : 'inline'
  })
}

function isTimer(action: unknown): boolean {
  const { id, sendId } = action as { id?: unknown; sendId?: unknown }
  return String(id ?? sendId).startsWith('xstate.after.')
}

const isLiteral = (params: unknown): boolean =>
  [params].flat().every((value) => ['string', 'number', 'boolean'].includes(typeof value))

/** An arrow function's body, less what a bundler adds to it and the words that nearly every guard has. */
function conditionOf(source: string): string {
  return source
    .replace(/^.*?=>/s, '')
    .replace(/\b(?:require_[\w$]+|__vite_ssr_import_\d+__|context|event)\./g, '')
    .replace(/\(0, ?([\w$.]+)\)/g, '$1')
    .replaceAll('void 0', 'undefined')
    .replaceAll('"', "'")
    .replace(/\s+/g, ' ')
    .trim()
}

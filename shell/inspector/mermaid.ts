import type { Chart, ChartEdge, ChartState } from '../../contracts/inspector.ts'

/** A chart as a Mermaid state diagram. Edges that lead to no state are left out. */
export function mermaidOf({ root, edges }: Chart): string {
  const arrows = edges.flatMap((edge) =>
    edge.targets.map((target) => `${nameOf(edge.source)} --> ${nameOf(target)} : ${inert(edgeLabel(edge))}`),
  )
  return ['stateDiagram-v2', ...indented([...declaration(root), ...arrows])].join('\n')
}

export function edgeLabel({ event, delay, guard }: ChartEdge): string {
  return [event, delay, guard && `[${guard}]`].filter(Boolean).join(' ')
}

function declaration({ id, name, type, tags, invokes, children }: ChartState): string[] {
  const title = [name, ...tags.map((tag) => `(${tag})`), ...invokes.map((effect) => `/ ${effect}`)].join(' ')
  const head = `state "${inert(title)}" as ${nameOf(id)}`
  if (children.length === 0) return type === 'final' ? [head, `${nameOf(id)} --> [*]`] : [head]
  const body = children.flatMap((child, index) => [
    ...(type === 'parallel' && index > 0 ? ['--'] : []),
    ...declaration(child),
    ...(child.initial ? [`[*] --> ${nameOf(child.id)}`] : []),
  ])
  return [`${head} {`, ...indented(body), '}']
}

/** The prefix keeps a state from being read as one of Mermaid's keywords. */
const nameOf = (id: string): string => `s_${id.replace(/[^A-Za-z\d]/g, (mark) => (mark === '.' ? '_' : '__'))}`

const inert = (text: string): string => text.replace(/[#:;"<>{}&%`*]/g, (mark) => `#${mark.charCodeAt(0)};`)

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`)

import type { ElkPoint } from 'elkjs/lib/elk-api.js'
import type { JSX } from 'preact'
import type { ChartState } from '../../../contracts/inspector.ts'
import { type Arrow, type Box, flatten, type Graph, inset, type Line, lineHeight, nameHeight } from './chart-graph.ts'

const cornerRadius = 7

/** A laid-out statechart, with these leaf states and edges lit. */
export function Drawing({ graph, leaves, taken }: { graph: Graph; leaves: string[]; taken: string[] }): JSX.Element {
  const isLit = ({ lines }: Arrow): boolean => lines.some(({ edge }) => edge && taken.includes(edge))
  const arrows = graph.edges.toSorted((one, other) => Number(isLit(one)) - Number(isLit(other)))
  return (
    <>
      {(graph.children ?? [])
        .flatMap(flatten)
        .map((box) =>
          typeof box.shape === 'string' ? (
            <Mark key={box.id} box={box} />
          ) : (
            <State key={box.id} box={box} state={box.shape} leaves={leaves} taken={taken} />
          ),
        )}
      {arrows.map((arrow) => (
        <Stroke key={arrow.id} arrow={arrow} lit={isLit(arrow)} />
      ))}
      {arrows.flatMap(({ id, labels = [], lines }) =>
        labels.map(({ x = 0, y = 0, width = 0, height }) => (
          <g key={`label ${id}`} class="chart-label" transform={`translate(${x} ${y})`}>
            <rect width={width} height={height} rx={4} />
            <Lines lines={lines} x={width / 2} y={1} taken={taken} />
          </g>
        )),
      )}
    </>
  )
}

function isActive({ id, children }: ChartState, leaves: string[]): boolean {
  return leaves.includes(id) || children.some((child) => isActive(child, leaves))
}

function Mark({ box: { shape, x = 0, y = 0, width = 0, height = 0 } }: { box: Box }): JSX.Element {
  return (
    <g class="chart-mark" data-shape={shape} transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx={height / 2} />
      {shape === 'any' && (
        <text x={width / 2} y={12}>
          any
        </text>
      )}
    </g>
  )
}

function State(props: { box: Box; state: ChartState; leaves: string[]; taken: string[] }): JSX.Element {
  const { box, state, leaves, taken } = props
  const { x = 0, y = 0, width = 0, height = 0 } = box
  const facts = [
    state.id,
    ...state.tags.map((tag) => `#${tag}`),
    ...state.entry.map((action) => `entry / ${action}`),
    ...state.exit.map((action) => `exit / ${action}`),
  ]
  return (
    <g
      class="chart-state"
      data-state={state.id}
      data-type={state.type}
      data-active={isActive(state, leaves)}
      transform={`translate(${x} ${y})`}
    >
      <title>{facts.join('\n')}</title>
      <rect width={width} height={height} rx={state.type === 'history' ? height / 2 : 8} />
      {state.type === 'final' && <rect x={3} y={3} width={width - 6} height={height - 6} rx={5} />}
      <text class="chart-name" x={inset} y={17.5}>
        {state.name}
      </text>
      <Lines lines={box.lines} x={inset} y={nameHeight - 4} taken={taken} />
    </g>
  )
}

function Lines({ lines, x, y, taken }: { lines: Line[]; x: number; y: number; taken: string[] }): JSX.Element {
  return (
    <>
      {lines.map(({ text, whole, edge }, index) => (
        <text key={edge ?? text} x={x} y={y + index * lineHeight + 11} data-taken={taken.includes(edge ?? '')}>
          <title>{whole}</title>
          {text}
        </text>
      ))}
    </>
  )
}

function Stroke({ arrow, lit }: { arrow: Arrow; lit: boolean }): JSX.Element | null {
  const points = (arrow.sections ?? []).flatMap((part) => [part.startPoint, ...(part.bendPoints ?? []), part.endPoint])
  if (arrow.drawn === 'backwards') points.reverse()
  const [before, tip] = points.slice(-2)
  if (!before || !tip || arrow.drawn === 'never') return null
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI
  return (
    <g class="chart-arrow" data-taken={lit}>
      <path d={rounded(points)} />
      <polygon points="0,0 -6,-3.2 -6,3.2" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />
    </g>
  )
}

function rounded(points: ElkPoint[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]]
    if (!before || !after) return `${before ? 'L' : 'M'}${point.x} ${point.y}`
    return `L${towards(point, before)}Q${point.x} ${point.y} ${towards(point, after)}`
  })
  return steps.join('')
}

function towards(corner: ElkPoint, other: ElkPoint): string {
  const share = Math.min(0.5, cornerRadius / Math.hypot(other.x - corner.x, other.y - corner.y))
  return `${corner.x + (other.x - corner.x) * share} ${corner.y + (other.y - corner.y) * share}`
}

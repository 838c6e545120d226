import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { Chart, ChartEdge, ChartState } from '../../../contracts/inspector.ts'
import { isWithin, shortEdge, wholeEdge } from './naming.ts'

export const lineHeight = 14
export const nameHeight = 26
export const inset = 10

/** One line of small text: an edge's label, or a note in a state. */
export interface Line {
  text: string
  whole: string
  edge?: string
}

export interface Box extends ElkNode {
  /** `start` marks the initial state, and `any` stands for every state of the box that holds it. */
  shape: ChartState | 'start' | 'any'
  lines: Line[]
  children?: Box[]
}

/** All the edges between two boxes. */
export interface Arrow extends ElkExtendedEdge {
  lines: Line[]
  /** It is given to the layout the wrong way round, so that states run downwards in the order they were written. */
  backwards: boolean
}

export interface Graph extends Box {
  edges: Arrow[]
}

export type Measure = (text: string, kind: 'name' | 'line') => number

const spacing = {
  'elk.spacing.nodeNode': '16',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.edgeLabel': '2',
  'elk.layered.spacing.nodeNodeBetweenLayers': '12',
  'elk.layered.spacing.edgeNodeBetweenLayers': '10',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
}

const wholeGraph = {
  'elk.direction': 'DOWN',
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.layered.thoroughness': '40',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
}

const descend = (state: ChartState): ChartState[] => [state, ...state.children.flatMap(descend)]

const boxId = (path: string, shape = 'state'): string => `${shape}:${path}`

export const flatten = (box: Box): Box[] => [box, ...(box.children ?? []).flatMap(flatten)]

/** A machine as boxes and arrows that have sizes, and no places yet. */
export function chartGraph(chart: Chart, measure: Measure): Graph {
  const states = descend(chart.root)
  const widest = (lines: Line[]): number => Math.max(0, ...lines.map(({ text }) => measure(text, 'line')))
  const links = linksOf(chart, states)

  function boxOf(state: ChartState): Box {
    const lines = notesOf(state, chart.edges)
    const width = Math.max(widest(lines), measure(state.name, 'name'), 36) + 2 * inset
    const height = nameHeight + lines.length * lineHeight + (lines.length > 0 ? 3 : 0)
    const box = { id: boxId(state.id), shape: state, lines }
    if (state.children.length === 0) return { ...box, width, height }
    const marks: Box[] = [
      { id: boxId(state.id, 'start'), shape: 'start', lines: [], width: 9, height: 9 },
      { id: boxId(state.id, 'any'), shape: 'any', lines: [], width: 34, height: 18 },
    ]
    return {
      ...box,
      children: [...marks.filter(({ id }) => links.some(({ from }) => from === id)), ...state.children.map(boxOf)],
      layoutOptions: {
        ...spacing,
        'elk.padding': `[top=${height},left=${inset},bottom=${inset},right=${inset}]`,
        'elk.nodeSize.constraints': 'MINIMUM_SIZE',
        // ELK turns a nested box on its side for a downward layout, and does not turn its least size with it.
        'elk.nodeSize.minimum': `(${height},${width})`,
      },
    }
  }

  const root = boxOf(chart.root)
  const order = flatten(root).map(({ id }) => id)
  const edges = [...Map.groupBy(links, ({ from, to }) => `${from} ${to}`)].map(([id, merged]): Arrow => {
    const { from, to } = merged[0] as Link
    const lines = merged.flatMap(({ line }) => line ?? [])
    const backwards = order.indexOf(from) > order.indexOf(to)
    const size = { width: widest(lines) + 8, height: lines.length * lineHeight + 2 }
    const label = { text: id, ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }
    const labels = lines.length > 0 ? [label] : []
    return { id, sources: [backwards ? to : from], targets: [backwards ? from : to], labels, lines, backwards }
  })
  return { id: 'graph', shape: 'any', lines: [], children: [root], edges, layoutOptions: wholeGraph }
}

interface Link {
  from: string
  to: string
  line?: Line
}

function linksOf(chart: Chart, states: ChartState[]): Link[] {
  const starts = states.flatMap(({ id, type, children }) =>
    children
      .filter(({ initial }) => initial && type === 'compound')
      .map((child) => ({ from: boxId(id, 'start'), to: boxId(child.id) })),
  )
  const moves = states.flatMap((source) =>
    chart.edges
      .filter((edge) => edge.source === source.id)
      .flatMap((edge) =>
        edge.targets.map((target) => ({
          from: originOf(source, target),
          to: boxId(target),
          line: lineOf(edge, source),
        })),
      ),
  )
  return [...starts, ...moves]
}

/** An edge from a state to one inside it starts at a mark, in the region that it moves. */
function originOf(source: ChartState, target: string): string {
  const holder = descend(source).find(({ id, type }) => type === 'compound' && id !== target && isWithin(target, id))
  return holder ? boxId(holder.id, 'any') : boxId(source.id)
}

function lineOf(edge: ChartEdge, source: ChartState): Line {
  return { text: shortEdge(edge, source.invokes), whole: wholeEdge(edge), edge: edge.id }
}

/** What it invokes, and the events that it takes without moving. */
function notesOf(state: ChartState, edges: ChartEdge[]): Line[] {
  const staying = edges.filter(({ source, targets }) => source === state.id && targets.length === 0)
  return [
    ...state.invokes.map((effect) => ({ text: `invoke ${effect}`, whole: `invoke ${effect}` })),
    ...staying.map((edge) => lineOf(edge, state)).map((line) => ({ ...line, text: `on ${line.text}` })),
  ]
}

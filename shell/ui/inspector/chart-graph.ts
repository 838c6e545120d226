import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { Chart, ChartEdge, ChartState } from '../../../contracts/inspector.ts'
import { isWithin, lastName, shortEdge, wholeEdge } from './naming.ts'

export const lineHeight = 14
export const nameHeight = 26
export const inset = 10
const mostArrowsToFinal = 3
const mostInSmallBox = 8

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
  /** All point down the order in which states were written, so that the layout keeps it; some are drawn back. */
  drawn: 'forwards' | 'backwards' | 'never'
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
  'elk.layered.spacing.nodeNodeBetweenLayers': '11',
  'elk.layered.spacing.edgeNodeBetweenLayers': '9',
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
  const noted = notedEdges(chart, states)
  const links = linksOf(
    chart.edges.filter((edge) => !noted.includes(edge)),
    states,
  )

  function boxOf(state: ChartState): Box {
    const lines = notesOf(state, noted)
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
        'elk.alignment': 'TOP',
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
    const [upper, lower] = backwards ? [to, from] : [from, to]
    return { id, sources: [upper], targets: [lower], labels, lines, drawn: backwards ? 'backwards' : 'forwards' }
  })
  edges.push(...flatten(root).flatMap((box) => strutsOf(box, edges)))
  return { id: 'graph', shape: 'any', lines: [], children: [root], edges, layoutOptions: wholeGraph }
}

/** Unseen arrows that push a large box under its small siblings, which would leave an empty column beside it. */
function strutsOf({ children = [] }: Box, arrows: Arrow[]): Arrow[] {
  const ends = children.filter((child) => {
    const inside = flatten(child).map(({ id }) => id)
    const isInside = (ids: string[]): boolean => ids.some((id) => inside.includes(id))
    const crossing = arrows.filter(({ sources, targets }) => isInside(sources) !== isInside(targets))
    return crossing.length > 0 && crossing.every(({ targets }) => isInside(targets))
  })
  const large = ends.find((box) => flatten(box).length > mostInSmallBox)
  if (!large) return []
  return ends
    .filter((box) => box !== large)
    .map(({ id }) => ({ id: `strut ${id}`, sources: [id], targets: [large.id], lines: [], drawn: 'never' }))
}

interface Link {
  from: string
  to: string
  line?: Line
}

function linksOf(edges: ChartEdge[], states: ChartState[]): Link[] {
  const starts = states.flatMap(({ id, type, children }) =>
    children
      .filter(({ initial }) => initial && type === 'compound')
      .map((child) => ({ from: boxId(id, 'start'), to: boxId(child.id) })),
  )
  const moves = states.flatMap((source) =>
    edges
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

/**
 * The edges that are written in their state rather than drawn: those that go nowhere, and those to a final state that
 * so many reach that their arrows would hide the rest. A state's only way out is always drawn.
 */
function notedEdges({ edges }: Chart, states: ChartState[]): ChartEdge[] {
  const sourcesOf = (id: string): Set<string> =>
    new Set(edges.filter(({ targets }) => targets.includes(id)).map(({ source }) => source))
  const crowded = states.filter(({ id, type }) => type === 'final' && sourcesOf(id).size > mostArrowsToFinal)
  const endsCrowded = ({ targets }: ChartEdge): boolean => targets.every((to) => crowded.some(({ id }) => id === to))
  const hasOtherWay = ({ source }: ChartEdge): boolean =>
    edges.some((other) => other.source === source && !endsCrowded(other))
  return edges.filter((edge) => edge.targets.length === 0 || (endsCrowded(edge) && hasOtherWay(edge)))
}

function notesOf(state: ChartState, noted: ChartEdge[]): Line[] {
  const notes = noted
    .filter(({ source }) => source === state.id)
    .map((edge) => {
      const line = lineOf(edge, state)
      const targets = edge.targets.map(lastName).join(', ')
      return { ...line, text: targets ? `${line.text} → ${targets}` : `on ${line.text}` }
    })
  return [...state.invokes.map((effect) => ({ text: `invoke ${effect}`, whole: `invoke ${effect}` })), ...notes]
}

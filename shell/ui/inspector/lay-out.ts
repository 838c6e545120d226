import Elk from 'elkjs/lib/elk-api.js'
import { call } from '../api/call.ts'
import { chartGraph, type Graph, type Measure } from './chart-graph.ts'

/** As in statechart.css. */
const fonts = { name: '600 13px Inter', line: '11px Inter' }

const drawn = new Map<string, Graph | null>()

/** A kind's statechart with every box and arrow in its place, or null if the kind has no machine. */
export async function layOut(kind: string): Promise<Graph | null> {
  if (!drawn.has(kind)) {
    const chart = await call('actors.chart', { kind })
    drawn.set(kind, chart && (await place(chartGraph(chart, await measurer()))))
  }
  return drawn.get(kind) ?? null
}

async function measurer(): Promise<Measure> {
  await document.fonts.load(fonts.name)
  const canvas = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D
  return (text, kind) => {
    canvas.font = fonts[kind]
    return Math.ceil(canvas.measureText(text).width)
  }
}

async function place(graph: Graph): Promise<Graph> {
  const worker = new Worker(new URL('elkjs/lib/elk-worker.min.js', import.meta.url), { type: 'module' })
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('the layout engine did not load'))
  })
  try {
    return (await Promise.race([new Elk({ workerFactory: () => worker }).layout(graph), failed])) as Graph
  } finally {
    worker.terminate()
  }
}

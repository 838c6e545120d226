import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate'
import type { Chart, ChartEdge, ChartState } from '../../contracts/inspector.ts'
import { edgeId } from '../../supervisor/host/machine-state.ts'
import { actionLabels, guardLabel } from './labels.ts'

export function chartOf({ id, root }: AnyStateMachine): Chart {
  return { kind: id, root: stateOf(root), edges: nodesWithin(root).flatMap(edgesOf) }
}

/** The node and all below it. */
export function nodesWithin(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values<AnyStateNode>(node.states).flatMap(nodesWithin)]
}

export const pathOf = (node: AnyStateNode): string => node.path.join('.')

/** An effect that is written inline has no name of its own. */
const effectName = (src: unknown): string => (typeof src === 'string' && !src.startsWith('xstate.') ? src : 'effect')

function stateOf(node: AnyStateNode): ChartState {
  return {
    id: pathOf(node),
    name: node.key,
    type: node.type,
    initial: node.parent?.type === 'compound' && node.parent.initial.target.includes(node),
    tags: [...node.tags],
    invokes: node.invoke.map(({ src }) => effectName(src)),
    entry: actionLabels(node.entry),
    exit: actionLabels(node.exit),
    children: Object.values<AnyStateNode>(node.states).map(stateOf),
  }
}

function edgesOf(node: AnyStateNode): ChartEdge[] {
  return [...node.transitions.values(), node.always ?? []].flatMap((choices) =>
    choices.map((transition, index) => ({
      id: edgeId(transition),
      source: pathOf(node),
      targets: transition.target?.map(pathOf) ?? [],
      ...triggerOf(transition),
      guard: transition.guard ? guardLabel(transition.guard) : index > 0 ? 'else' : undefined,
      actions: actionLabels(transition.actions),
    })),
  )
}

function triggerOf({ source, eventType }: AnyTransitionDefinition): Pick<ChartEdge, 'event' | 'delay'> {
  const delay = source.after.find((timed) => timed.eventType === eventType)?.delay
  if (delay !== undefined) return { event: 'after', delay: typeof delay === 'number' ? `${delay} ms` : String(delay) }
  for (const { id, src } of source.invoke) {
    if (eventType === `xstate.done.actor.${id}`) return { event: `${effectName(src)} done` }
    if (eventType === `xstate.error.actor.${id}`) return { event: `${effectName(src)} failed` }
  }
  return { event: eventType.startsWith('xstate.done.state.') ? 'done' : eventType || 'always' }
}

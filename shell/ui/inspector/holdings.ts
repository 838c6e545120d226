import type { ActorStatus, Resource } from '../../../contracts/supervision.ts'
import { formatCost, formatCount } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'

export const holdingWords = defineTexts({
  thread: ['Thread', '线程'],
  mailbox: ['Mailbox', '邮箱'],
  restarts: ['Restarts', '重启次数'],
  processes: ['Processes', '进程'],
  budget: ['Budget used', '已用预算'],
  modelCalls: ['Model calls', '模型调用'],
  tokens: ['Tokens', 'Token'],
  money: ['Cost', '费用'],
  toolCalls: ['Tool calls', '工具调用'],
  children: ['Subtasks', '子任务'],
  bytes: ['Bytes', '字节'],
})

/** Each resource that an actor's open work has used, as its name and `used / limit`. */
export function budgetOf({ spent, limits }: ActorStatus): [name: string, value: string][] {
  const used = (Object.entries(spent) as [Resource, number][]).filter(([, amount]) => amount > 0)
  return used.map(([resource, amount]) => {
    const format = resource === 'money' ? formatCost : formatCount
    const limit = limits[resource]
    return [holdingWords(resource), limit === undefined ? format(amount) : `${format(amount)} / ${format(limit)}`]
  })
}

/** How an actor is doing, at a glance. */
export function healthOf({ state, spent, limits, processes }: ActorStatus): 'failed' | 'restarting' | 'busy' | 'calm' {
  if (state === 'failed' || state === 'restarting') return state
  return processes.length > 0 || Object.keys({ ...spent, ...limits }).length > 0 ? 'busy' : 'calm'
}

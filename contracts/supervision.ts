import * as z from 'zod/mini'
import { defineFaults, type Fault } from './fault.ts'

/** What work can use up. Money is in US dollars. */
export const resources = ['modelCalls', 'tokens', 'money', 'toolCalls', 'children', 'bytes'] as const
export type Resource = (typeof resources)[number]

export const Amounts = z.partialRecord(z.enum(resources), z.number().check(z.gte(0)))
export type Amounts = z.infer<typeof Amounts>

const longestTimerMs = 2 ** 31 - 1

/** The most that a piece of work may use, its children included. What is left out has no limit of its own. */
export const Limits = z.partialRecord(
  z.enum([...resources, 'timeMs']),
  z.number().check(z.gte(0), z.lte(longestTimerMs)),
)
export type Limits = z.infer<typeof Limits>

/** `interactive` work has a person waiting for it. */
export type Priority = 'interactive' | 'background'

/** Why work was ended from outside. */
export type StopReason = 'cancelled' | 'timed_out' | 'interrupted'

export interface ActorStatus {
  address: string
  kind: string
  /** The machine's active leaf states, as `work.idle, title.idle`; else `starting`, `ready`, `restarting` or `failed`. */
  state: string
  thread: number | null
  restarts: number
  mailbox: number
  /** What its open work has used or reserved, and the limits of that work. */
  spent: Amounts
  limits: Limits
  processes: number[]
  /** Why it last crashed. */
  error?: string | undefined
}

export interface ThreadStatus {
  id: number
  /** The kind that it is dedicated to, or null if it is shared. */
  kind: string | null
}

/** One step of one actor. It holds names only, never a payload, so it cannot leak text or keys. */
export interface Transition {
  /** Counts the steps of all actors, from 1. */
  seq: number
  at: number
  address: string
  /** An event of its machine, `supervisor.NAME`, or the name of a message. */
  event: string
  from: string
  to: string
  /** Set only for the arrival of a message, which changes no state: the address that sent it, or `shell`. */
  sender?: string | undefined
  /** The `seq` of the step that led to this one, which may be another actor's. */
  cause?: number | undefined
  /** The ids of the chart's edges that were taken, in order, eventless ones included. */
  edges: string[]
}

/** Data whose strings have been replaced. */
export type Redacted = undefined | null | boolean | number | string | Redacted[] | { [key: string]: Redacted }

/** What it takes to repeat one step of a machine. */
export interface Replayable {
  /** The event, less its type. */
  payload: Redacted
  /** The payload was too large to keep whole. */
  cut: boolean
  /** The machine's context after the step. Only some steps have it. */
  context?: Redacted
}

/** A step as the root keeps it. */
export interface RecordedStep extends Transition {
  replay?: Replayable | undefined
}

export const supervisorFault = defineFaults('supervisor', {
  crashed: { en: '{address} crashed: {reason}', zh: '{address} 已崩溃：{reason}' },
  parked: {
    en: '{address} kept crashing and was stopped ({reason}); "troupe actors restart {address}" tries again.',
    zh: '{address} 反复崩溃，已被停止（{reason}）；可运行 "troupe actors restart {address}" 重试。',
  },
  mailboxFull: {
    en: '{address} already has {limit} messages waiting; try again shortly.',
    zh: '{address} 已有 {limit} 条消息在等待，请稍后再试。',
  },
  unknownKind: { en: 'No kind of actor is called "{kind}".', zh: '没有名为“{kind}”的 actor 类型。', badInput: true },
  unknownMessage: { en: '{address} takes no message "{type}".', zh: '{address} 不接受消息“{type}”。', badInput: true },
  notAwake: { en: 'No actor is awake at {address}.', zh: '{address} 没有处于活动状态的 actor。', badInput: true },
  shuttingDown: { en: 'Troupe is shutting down.', zh: 'Troupe 正在关闭。' },
})

/** The faults with which a scope's signal aborts; the part after the dot is a `StopReason`. */
export const stopFault = defineFaults('stop', {
  cancelled: { en: 'It was cancelled.', zh: '已取消。' },
  timed_out: { en: 'It reached its time limit.', zh: '已达到时间上限。' },
  interrupted: {
    en: 'It was interrupted before it could finish, and has not been repeated.',
    zh: '任务在完成前被中断，且未被重复执行。',
  },
})

/** Why a scope's or a call's signal aborted. */
export function stopReason(signal: AbortSignal): StopReason {
  return (signal.reason as Fault).code.slice('stop.'.length) as StopReason
}

export const budgetFault = defineFaults('budget', {
  modelCalls: { en: 'It used up its budget of {limit} model calls.', zh: '已用完 {limit} 次模型调用的预算。' },
  tokens: { en: 'Going on would pass its budget of {limit} tokens.', zh: '继续执行将超出 {limit} 个 token 的预算。' },
  money: { en: 'Going on would pass its budget of {limit} US dollars.', zh: '继续执行将超出 {limit} 美元的预算。' },
  toolCalls: { en: 'It used up its budget of {limit} tool calls.', zh: '已用完 {limit} 次工具调用的预算。' },
  children: { en: 'It used up its budget of {limit} subtasks.', zh: '已用完 {limit} 个子任务的预算。' },
  bytes: {
    en: 'Going on would pass its budget of {limit} bytes of output.',
    zh: '继续执行将超出 {limit} 字节的输出预算。',
  },
})

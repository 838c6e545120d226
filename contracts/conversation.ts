import * as z from 'zod/mini'
import { defineContract } from './actor.ts'
import { UndoReport } from './checkpoint.ts'
import { defineFaults } from './fault.ts'
import { Id } from './id.ts'
import { Image, ModelAccess, Usage } from './model.ts'
import { Attachment, Ending, OpenQuestion, Prompt, TextEvent, ToolEvent, TurnEvent, TurnStatus } from './turn.ts'

export const Conversation = z.object({
  id: Id,
  projectId: Id,
  title: z.string(),
  /** The connection chosen for it, which wins over the caller's and the default. */
  connection: z.nullable(z.string()),
  updatedAt: z.number(),
  pinned: z.boolean(),
  archived: z.boolean(),
})
export type Conversation = z.infer<typeof Conversation>

/** Each turn is two messages: the prompt, and all that came back. */
export const ChatMessage = z.extend(Ending, {
  turnId: Id,
  role: z.enum(['user', 'assistant']),
  text: z.string(),
  status: z.union([TurnStatus, z.literal('running')]),
  /** When the turn started. */
  at: z.number(),
  images: z.optional(z.array(Image)),
  files: z.optional(z.array(Attachment)),
  /** A reply has these two once it has ended. */
  model: z.optional(z.string()),
  durationMs: z.optional(z.number()),
  /** Text, reasoning and tool calls, in the order that they came. */
  parts: z.optional(z.array(z.union([TextEvent, ToolEvent]))),
  usage: z.optional(Usage),
  undone: z.optional(z.boolean()),
})
export type ChatMessage = z.infer<typeof ChatMessage>

/** A `held` prompt was left by a Troupe that stopped, and waits to be resumed or removed. */
export const QueuedTurn = z.object({ turnId: Id, prompt: z.string(), held: z.boolean() })
export type QueuedTurn = z.infer<typeof QueuedTurn>

export const Meter = z.object({
  /** How full the context was at the last call, or about how full a compaction since has left it. */
  contextTokens: z.number(),
  contextWindow: z.number(),
  /** Of the whole conversation. */
  usage: z.optional(Usage),
})
export type Meter = z.infer<typeof Meter>

export const Heading = z.extend(Conversation, { queue: z.array(QueuedTurn), meter: Meter })
export type Heading = z.infer<typeof Heading>

/** Some consecutive turns. `earlier` counts the turns before the first of them. */
export const MessagePage = z.object({ messages: z.array(ChatMessage), earlier: z.number() })
export type MessagePage = z.infer<typeof MessagePage>

export const ConversationView = z.extend(Heading, { ...MessagePage.shape, questions: z.array(OpenQuestion) })
export type ConversationView = z.infer<typeof ConversationView>

/** A watcher gets the whole view first, then changes. Turn events belong to the last message. */
export const WatchEvent = z.union([
  z.object({ type: z.literal('view'), view: ConversationView }),
  z.object({ type: z.literal('heading'), heading: Heading }),
  z.object({ type: z.literal('started'), messages: z.array(ChatMessage) }),
  TurnEvent,
])
export type WatchEvent = z.infer<typeof WatchEvent>

/** What the one who waits for a turn brings to it. None of it is stored. */
export const Claim = z.object({
  /** Used unless the conversation has a connection of its own. */
  access: z.optional(ModelAccess),
  /** Whether someone is there to answer a question. */
  attended: z.optional(z.boolean()),
  /** Stops the running turn, and goes before the rest of the queue. */
  now: z.optional(z.boolean()),
})
export type Claim = z.infer<typeof Claim>

const nothing = z.object({})
const ofTurn = z.object({ turnId: Id })
const count = z.int().check(z.gt(0))
const lastTurns = z.object({ turns: z.optional(count) })

export const conversation = defineContract('conversation', {
  /** Stores a prompt. It starts once it is followed. Sending the same id twice stores it once. See `RunRequest`. */
  enqueue: {
    input: z.extend(Prompt, { turnId: Id, replace: z.optional(Id), expand: z.optional(z.boolean()) }),
    output: z.void(),
  },
  /** Lets a queued turn run, and streams it to its end. Abandoning the call cancels the turn. */
  follow: { input: z.extend(Claim, ofTurn.shape), output: z.void(), event: TurnEvent },
  /** Stops the running work or, given a turn, that one, whether it is running or queued. */
  cancel: { input: z.partial(ofTurn), output: z.void() },
  /** Removes a prompt that has not started. */
  dequeue: { input: ofTurn, output: z.void() },
  answer: {
    input: z.object({ questionId: Id, answers: z.array(z.string().check(z.maxLength(20_000))).check(z.minLength(1)) }),
    output: z.void(),
  },
  heading: { input: nothing, output: Heading },
  /** The last `turns` turns, or all. */
  show: { input: lastTurns, output: ConversationView },
  watch: { input: lastTurns, output: z.void(), event: WatchEvent },
  earlier: { input: z.object({ beforeTurnId: Id, turns: count }), output: MessagePage },
  /** A new conversation with a copy of the history through this turn. */
  branch: { input: ofTurn, output: Conversation },
  update: {
    input: z.object({
      title: z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(200))),
      connection: z.optional(z.nullable(z.string())),
      pinned: z.optional(z.boolean()),
      archived: z.optional(z.boolean()),
    }),
    output: Conversation,
  },
  /** Has the model summarise the history, which the summary then stands for in requests. Nothing is deleted. */
  compact: {
    input: z.pick(Claim, { access: true }),
    output: z.object({ tokensBefore: z.number(), tokensAfter: z.number() }),
  },
  undo: { input: nothing, output: UndoReport },
  redo: { input: nothing, output: UndoReport },
  delete: { input: nothing, output: z.void() },
})

/** The directory of all conversations. */
export const conversations = defineContract('conversations', {
  create: { input: z.object({ projectId: Id, connection: z.optional(z.string()) }), output: Conversation },
  /** Those that are not archived, or those that are: the pinned first, then the most recently used. */
  list: {
    input: z.object({ projectId: z.optional(Id), limit: z.optional(count), archived: z.optional(z.boolean()) }),
    output: z.array(Conversation),
  },
})

export const conversationFault = defineFaults('conversation', {
  notFound: { en: 'There is no conversation "{id}".', zh: '找不到对话“{id}”。', badInput: true },
  notQueued: { en: 'No prompt "{turnId}" is in the queue.', zh: '队列中没有消息“{turnId}”。', badInput: true },
  noSuchTurn: { en: 'The conversation has no turn "{turnId}".', zh: '该对话中没有轮次“{turnId}”。', badInput: true },
  noTurn: { en: 'The conversation has no turn yet.', zh: '该对话还没有任何轮次。', badInput: true },
  fileNotText: {
    en: '{name} is not a text file, so it cannot be attached; put it in the project, and ask for it by name.',
    zh: '{name} 不是文本文件，无法作为附件；请把它放入项目，并在消息中指明该文件。',
    badInput: true,
  },
  fileNotBase64: { en: 'The data of {name} is not base64.', zh: '{name} 的数据不是 base64 编码。', badInput: true },
  fileTooLarge: {
    en: '{name} takes the attachments past {megabytes} MB; put it in the project, and ask for it by name.',
    zh: '{name} 使附件超过 {megabytes} MB；请把它放入项目，并在消息中指明该文件。',
    badInput: true,
  },
  queueFull: { en: 'The queue already holds {limit} prompts.', zh: '队列中已有 {limit} 条消息。' },
  noSuchQuestion: { en: 'That question is no longer open.', zh: '该问题已不再等待回答。', badInput: true },
  busy: {
    en: 'The conversation is working; wait for it or stop it first.',
    zh: '对话正在进行，请等待完成或先停止。',
  },
  nobodyThere: {
    en: 'Nobody is there to answer; decide for yourself, or end your turn with the question.',
    zh: '当前无人可以回答；请自行决定，或在回复中提出问题后结束。',
  },
  tooLong: {
    en: "The conversation does not fit the model's context even after compaction; shorten the prompt, start a new conversation or use a model with a larger context.",
    zh: '压缩后对话仍超出模型的上下文；请缩短消息、新建对话，或换用上下文更大的模型。',
  },
  nothingToCompact: { en: 'A summary would be no shorter than the history.', zh: '摘要不会比现有记录更短，无需压缩。' },
  truncated: {
    en: 'The reply reached the limit on output tokens and was cut short; ask the model to go on, or raise the limit of the connection.',
    zh: '回复达到输出 token 上限而被截断；可让模型继续，或调高该连接的上限。',
  },
  summaryCut: {
    en: 'The summary reached the limit on output tokens, so the history was kept as it is; raise the limit of the connection.',
    zh: '摘要达到输出 token 上限，因此记录保持原样；请调高该连接的上限。',
  },
  noAnswer: { en: 'The model ended its turn without an answer.', zh: '模型没有给出任何回答就结束了本轮。' },
  unpriced: {
    en: 'A cost limit cannot be kept without the prices of {model}; add them to its connection.',
    zh: '不知道 {model} 的价格，无法执行费用上限；请在连接中填写价格。',
  },
})

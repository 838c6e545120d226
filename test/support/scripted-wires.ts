import type { Protocol, Usage } from '../../contracts/model.ts'

interface Ending {
  usage: Partial<Usage> & { inputTokens: number; outputTokens: number }
  called: boolean
  truncated: boolean
}

/** Turns the steps of one reply into the text of its stream. */
interface Writer {
  start(): string
  say(piece: string): string
  think(text: string): string
  call(id: string, name: string, input: string): string
  finish(ending: Ending): string
}

/** The server's side of one protocol. */
export interface Wire {
  path: string
  results(body): string[]
  writer(): Writer
}

export const data = (payload: unknown) => `data: ${JSON.stringify(payload)}\n\n`

/** One event of the Responses or the Messages protocol. */
export const event = (type: string, fields = {}) => `event: ${type}\n${data({ type, ...fields })}`

/** One piece of a Chat Completions stream. */
export const chunk = (delta: object, finish: string | null = null) =>
  data({
    id: 'chatcmpl-1',
    object: 'chat.completion.chunk',
    model: 'scripted',
    choices: [{ index: 0, delta, finish_reason: finish }],
  })

const textOf = (content) => (Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? ''))

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)]

function chatWriter(): Writer {
  let calls = 0
  return {
    start: () => chunk({ role: 'assistant', content: '' }),
    say: (content) => chunk({ content }),
    think: (text) => chunk({ reasoning_content: text }),
    call(id, name, input) {
      const index = calls++
      const pieces = halves(input).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] }))
      return (
        chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }) + pieces.join('')
      )
    },
    finish({ usage, called, truncated }) {
      const figures = {
        prompt_tokens: usage.inputTokens,
        completion_tokens: usage.outputTokens,
        prompt_tokens_details: { cached_tokens: usage.cacheReadTokens, cache_write_tokens: usage.cacheWriteTokens },
        cost: usage.cost,
      }
      const reason = truncated ? 'length' : called ? 'tool_calls' : 'stop'
      return `${chunk({}, reason)}${data({ choices: [], usage: figures })}data: [DONE]\n\n`
    },
  }
}

function responsesWriter(): Writer {
  const output: object[] = []
  let said: string | undefined
  const added = (item: object) => event('response.output_item.added', { output_index: output.length, item })
  const delta = (kind: string, delta: string) => event(`response.${kind}.delta`, { output_index: output.length, delta })
  const done = (item: object) => event('response.output_item.done', { output_index: output.push(item) - 1, item })
  const message = (content: object[]) => ({ type: 'message', id: `msg_${output.length}`, role: 'assistant', content })
  const endMessage = () => {
    const text = said
    said = undefined
    return text === undefined ? '' : done(message([{ type: 'output_text', text, annotations: [] }]))
  }
  return {
    start: () => event('response.created', { response: { id: 'resp_1', status: 'in_progress', output: [] } }),
    say(piece) {
      const opening = said === undefined ? added(message([])) : ''
      said = (said ?? '') + piece
      return opening + delta('output_text', piece)
    },
    think(text) {
      const before = endMessage()
      const item = { type: 'reasoning', id: `rs_${output.length}`, summary: [] }
      const whole = { ...item, summary: [{ type: 'summary_text', text }], encrypted_content: `sealed:${text}` }
      return before + added(item) + delta('reasoning_summary_text', text) + done(whole)
    },
    call(id, name, input) {
      const item = { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' }
      const opening = endMessage() + added(item)
      const pieces = halves(input).map((half) => delta('function_call_arguments', half))
      return opening + pieces.join('') + done({ ...item, arguments: input })
    },
    finish({ usage, truncated }) {
      const status = truncated ? 'incomplete' : 'completed'
      const figures = {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        input_tokens_details: { cached_tokens: usage.cacheReadTokens, cache_write_tokens: usage.cacheWriteTokens },
        cost: usage.cost,
      }
      const incomplete_details = truncated ? { reason: 'max_output_tokens' } : null
      const before = endMessage()
      return before + event(`response.${status}`, { response: { status, incomplete_details, output, usage: figures } })
    },
  }
}

function anthropicWriter(): Writer {
  let index = -1
  let open: string | undefined
  const stop = () => (open ? event('content_block_stop', { index }) : '')
  const start = (type: string, fields: object) => {
    const before = stop()
    open = type
    return before + event('content_block_start', { index: ++index, content_block: { type, ...fields } })
  }
  const delta = (type: string, fields: object) => event('content_block_delta', { index, delta: { type, ...fields } })
  return {
    start: () => event('message_start', { message: { role: 'assistant', content: [], usage: { output_tokens: 1 } } }),
    say: (text) => (open === 'text' ? '' : start('text', { text: '' })) + delta('text_delta', { text }),
    think: (thinking) =>
      start('thinking', { thinking: '', signature: '' }) +
      delta('thinking_delta', { thinking }) +
      delta('signature_delta', { signature: `signed:${thinking}` }),
    call: (id, name, input) =>
      start('tool_use', { id, name, input: {} }) +
      halves(input)
        .map((partial_json) => delta('input_json_delta', { partial_json }))
        .join(''),
    finish({
      usage: { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, cost },
      called,
      truncated,
    }) {
      const usage = {
        input_tokens: inputTokens - cacheReadTokens - cacheWriteTokens,
        output_tokens: outputTokens,
        cache_read_input_tokens: cacheReadTokens,
        cache_creation_input_tokens: cacheWriteTokens,
        cost,
      }
      const stop_reason = truncated ? 'max_tokens' : called ? 'tool_use' : 'end_turn'
      return stop() + event('message_delta', { delta: { stop_reason }, usage }) + event('message_stop')
    },
  }
}

export const wires: Record<Protocol, Wire> = {
  'openai-chat': {
    path: '/chat/completions',
    results: (body) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => textOf(content)),
    writer: chatWriter,
  },
  'openai-responses': {
    path: '/responses',
    results: (body) =>
      body.input.filter(({ type }) => type === 'function_call_output').map(({ output }) => textOf(output)),
    writer: responsesWriter,
  },
  anthropic: {
    path: '/messages',
    results: (body) =>
      body.messages
        .flatMap(({ content }) => content)
        .filter(({ type }) => type === 'tool_result')
        .map(({ content }) => textOf(content)),
    writer: anthropicWriter,
  },
}

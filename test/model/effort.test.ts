import { expect, test } from 'vitest'
import { streamReply } from '../../actors/model/stream-reply.ts'
import { toolDefinitions } from '../../actors/tools/catalogue.ts'
import { scriptedModel } from '../support/scripted-model.ts'

const sink = { text() {}, reasoning() {}, backlog: () => undefined }

test.each([
  ['openai-chat', 'o3', { reasoning_effort: 'high' }],
  ['openai-responses', 'gpt-5', { reasoning: { effort: 'high', summary: 'auto' } }],
  ['anthropic', 'claude-opus-4-6', { thinking: { type: 'adaptive' }, output_config: { effort: 'high' } }],
  ['anthropic', 'claude-sonnet-4-20250514', { thinking: { type: 'enabled', budget_tokens: 16_000 } }],
  ['anthropic', 'claude-3-7-sonnet-20250219', { max_tokens: 8192, thinking: { budget_tokens: 4096 } }],
])('over %s, %s is told the effort for a reply, but not for a title', async (protocol, model, fields) => {
  await using server = await scriptedModel([], { protocol })
  const access = { ...server.access, model, reasoningEffort: 'high' }
  for (const tools of [toolDefinitions(), undefined]) {
    const request = { system: '', messages: [{ role: 'user', text: 'Hello' }], tools }
    await streamReply(access, request, sink, new AbortController().signal)
  }
  expect(server.requests[0].body).toMatchObject(fields)
  expect(server.internal[0].raw).not.toMatch(/effort|thinking/)
})

import path from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { protocols } from '../../contracts/model.ts'
import { findCondaClient } from '../../shell/launcher/installers.cjs'
import { temporaryFolder } from '../support/folders.ts'
import { llamaServer } from './llama-server.ts'
import { checkout, eventsIn, run } from './programs.ts'

const question = 'What is the capital of France?'
let url: string

function troupeOver(protocol: string) {
  const cwd = temporaryFolder()
  const connection = { TROUPE_MODEL_URL: url, TROUPE_MODEL: 'smollm2', TROUPE_MODEL_PROTOCOL: protocol }
  const env = { ...process.env, ...connection, TROUPE_API_KEY: undefined, TROUPE_HOME: temporaryFolder() }
  return (...args: string[]) =>
    run(process.execPath, [path.join(checkout, 'shell/launcher/troupe.cjs'), ...args, '--json'], { cwd, env })
}

describe.skipIf(!findCondaClient() && !process.env.CI)('llama.cpp, which needs a conda client on PATH', () => {
  beforeAll(async () => {
    const server = await llamaServer(2048)
    url = server.url
    return server.stop
  }, 900_000)

  test.for(protocols)('a turn over %s streams its text, reports its usage and is stored', async (protocol) => {
    const troupe = troupeOver(protocol)
    const { code, stdout, stderr } = await troupe('run', question)
    expect(code, stdout + stderr).toBe(0)

    const events = eventsIn(stdout)
    const pieces = events.filter(({ type }) => type === 'text').map(({ text }) => text)
    const usage = events.find(({ type }) => type === 'usage')
    expect(pieces.length).toBeGreaterThan(1)
    expect(pieces.join('')).toContain('Paris')
    expect(usage.inputTokens).toBeGreaterThan(20)
    expect(usage.outputTokens).toBeGreaterThanOrEqual(pieces.length)
    expect(events.at(-1)).toMatchObject({ type: 'done', status: 'completed' })

    const shown = await troupe('conversation', 'show', events[0].conversationId)
    expect(JSON.parse(shown.stdout).messages).toMatchObject([
      { role: 'user', text: question },
      { role: 'assistant', text: pieces.join(''), status: 'completed' },
    ])
  })

  test.for(protocols)('a prompt larger than the context fails over %s, says why and is kept', async (protocol) => {
    const troupe = troupeOver(protocol)
    const prompt = `${question} `.repeat(500).trim()
    const { code, stdout } = await troupe('run', prompt)
    const events = eventsIn(stdout)
    expect(events.at(-1)).toMatchObject({ type: 'done', status: 'failed', error: expect.stringMatching(/context/) })
    expect(code).toBe(1)

    const shown = await troupe('conversation', 'show', events[0].conversationId)
    expect(JSON.parse(shown.stdout).messages[0]).toMatchObject({ role: 'user', text: prompt })
  })
})

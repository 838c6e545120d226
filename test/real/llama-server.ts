import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { expect, vi } from 'vitest'
import { cacheOnce } from '../../shell/launcher/cache-once.cjs'
import { findCondaClient, installFromConda } from '../../shell/launcher/installers.cjs'
import { outputOf } from './programs.ts'

const model = 'HuggingFaceTB/SmolLM2-135M-Instruct'
const packages = ['llama.cpp=9222=cpu*', 'gguf=0.17.1', 'safetensors', 'huggingface_hub']

/** llama.cpp's server on loopback with a small chat model. The first call downloads both into the user's cache. */
export async function llamaServer(contextTokens: number) {
  const server = await cacheOnce('test-llama-9222', async (folder) => {
    const client = findCondaClient()
    if (!client) throw new Error('This test needs micromamba, mamba or conda on PATH.')
    return path.join(await installFromConda(client, packages, folder), 'llama-server')
  })
  const weights = await cacheOnce(`test-${path.basename(model)}`, async (folder) => {
    const file = path.join(folder, 'model.gguf')
    await outputOf(path.join(server, '../python'), [path.join(import.meta.dirname, 'convert-to-gguf.py'), model, file])
    return file
  })

  const options = `--host 127.0.0.1 --port 0 --parallel 1 --temp 0 --predict 64 --ctx-size ${contextTokens}`
  const child = spawn(server, ['--model', weights, ...options.split(' ')], { stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(child, 'exit')
  const stop = async () => {
    child.kill('SIGKILL')
    await exited
  }
  let log = ''
  child.stderr.on('data', (text) => {
    log += text
  })
  const listening = /server is listening on (\S+)\s/
  try {
    await vi.waitFor(() => expect(log).toMatch(listening), { timeout: 120_000 })
  } catch (error) {
    await stop()
    throw error
  }
  return { url: `${listening.exec(log)?.[1]}/v1`, stop }
}

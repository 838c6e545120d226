import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'
import { runProgram, scratch } from './measure.ts'

const name = '@earendil-works/pi-coding-agent'
export const peerVersion = '1.11.0'

function install() {
  const prefix = path.join(envPaths('troupe', { suffix: '' }).cache, `pi-${peerVersion}`)
  const manifest = path.join(prefix, 'node_modules', name, 'package.json')
  if (!fs.existsSync(manifest)) {
    const args = ['install', '--ignore-scripts', '--prefix', prefix, `${name}@${peerVersion}`]
    execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'ignore' })
  }
  return path.join(path.dirname(manifest), JSON.parse(fs.readFileSync(manifest, 'utf8')).bin.pi)
}

/** pi, the fastest agent command line that we know of, on the same Node and the same model. */
export function pi(stack: AsyncDisposableStack, model, cwd: string) {
  const bin = install()
  const provider = {
    api: 'openai-completions',
    baseUrl: model.url,
    apiKey: 'none',
    models: [{ id: 'scripted', contextWindow: 1_000_000 }],
  }
  const home = scratch(stack, { 'models.json': JSON.stringify({ providers: { bench: provider } }) })
  const env = { PATH: process.env.PATH, HOME: home, PI_CODING_AGENT_DIR: home, PI_OFFLINE: '1', PI_TELEMETRY: '0' }
  return (prompt: string) => runProgram([bin, '--provider', 'bench', '--model', 'scripted', '-p', prompt], { cwd, env })
}

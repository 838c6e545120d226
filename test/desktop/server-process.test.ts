import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ServerProcess } from '../../shell/desktop/server-process.ts'
import { callServer } from '../../shell/server/client.ts'
import { product } from '../support/product.ts'

const script = path.resolve(import.meta.dirname, '../../dist/main.cjs')
const soon = (check) => vi.waitFor(check, { timeout: 20_000 })
const hasEnded = (pid) => soon(() => expect(() => process.kill(pid, 0)).toThrow())

function framed({ env }, node = process.execPath) {
  const addresses = []
  const failures = []
  const onReady = (address) => addresses.push(address)
  const server = new ServerProcess({ node, script, env, onReady, onFailed: (reason) => failures.push(reason) })
  onTestFinished(() => server.stop())
  /** The process that answers at the address of the server's nth start. */
  async function ownerAt(start) {
    await soon(() => expect(addresses).toHaveLength(start))
    const [url, token] = addresses.at(-1).split('/#token=')
    return (await callServer({ url, token }, 'status', {})).pid
  }
  return { server, failures, ownerAt, failure: () => vi.waitUntil(() => failures[0], { timeout: 20_000 }) }
}

test('the server owns the data folder, and gives it up cleanly when it is stopped', async () => {
  const troupe = product()
  const { server, failures, ownerAt } = framed(troupe)
  const pid = await ownerAt(1)
  expect((await troupe.json(['status'])).pid).toBe(pid)
  await server.stop(20_000)
  await hasEnded(pid)
  expect([fs.existsSync(path.join(troupe.home, 'owner.json')), failures]).toEqual([false, []])
})

test('a server that dies is started again, three times and no more', async () => {
  const { server, ownerAt, failure } = framed(product())
  for (const start of [1, 2, 3, 4]) process.kill(await ownerAt(start), 'SIGKILL')
  expect(await failure()).toMatch(/^troupe serve: /)
  expect(server.origin).toBeUndefined()
})

test.skipIf(process.platform === 'win32')('a server that hangs is killed', async () => {
  const { server, ownerAt } = framed(product())
  const pid = await ownerAt(1)
  process.kill(pid, 'SIGSTOP')
  await server.stop(100)
  await hasEnded(pid)
})

test('the app works through a Troupe that is already running, and takes over when that ends', async () => {
  const troupe = product()
  const first = await troupe.serve()
  const { ownerAt } = framed(troupe)
  expect(await ownerAt(1)).toBe(first.child.pid)
  first.child.kill('SIGTERM')
  await first.ended
  expect(await ownerAt(1)).not.toBe(first.child.pid)
})

test("a server that cannot start gives its own reason, and a missing Node the system's", async () => {
  expect(await framed(product({ env: { TROUPE_MODEL: 'a' } })).failure()).toContain('TROUPE_MODEL_URL')
  expect(await framed(product(), 'no-such-node').failure()).toContain('ENOENT')
})

test('the server does not outlive a frame that was gone before it listened', async () => {
  expect(await product().run(['serve', '--framed', '--port', '0'])).toMatchObject({ code: 0 })
})

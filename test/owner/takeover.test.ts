import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { product } from '../support/product.ts'
import { eventually } from '../support/stage.ts'
import { begin, patientModel } from './turns.ts'

const posix = process.platform !== 'win32'

/** A browser that only notes the addresses that it is given. */
function notingBrowser() {
  const BROWSER = path.join(temporaryFolder({ browser: '#!/bin/sh\necho "$1" >> "$0.log"\n' }), 'browser')
  fs.chmodSync(BROWSER, 0o755)
  const opened = () => eventually(() => new URL(fs.readFileSync(`${BROWSER}.log`, 'utf8')))
  return { env: { BROWSER }, opened }
}

test.runIf(posix).for([['serve', '--port', '0'], ['open']])(
  '"troupe %s" takes over from a one-shot owner',
  async (args) => {
    const model = await patientModel()
    const troupe = product({ model, env: notingBrowser().env })
    const owner = await begin(troupe, ['own'])
    const resident = troupe.launch([...args, '--json'])
    await resident.prints('"token"')
    model.release('own')
    expect(await owner.outcome).toEqual([0, 'completed'])
    await eventually(async () => expect((await troupe.json(['status'])).pid).toBe(resident.child.pid))
    resident.child.kill('SIGTERM')
    expect(await resident.ended).toMatchObject({ code: 0 })
  },
)

test.runIf(posix)('a second "troupe" opens the running one, with a ticket and not the token', async () => {
  const { env, opened } = notingBrowser()
  const troupe = product({ env })
  const { url, token } = await troupe.serve()
  expect(await troupe.run(['open', '--browser'])).toMatchObject({
    code: 0,
    stdout: `Troupe is at ${url}/#token=${token}\n`,
  })
  const { origin, hash } = await opened()
  expect([origin, hash]).toEqual([url, expect.stringMatching(/^#ticket=/)])
  expect(hash).not.toContain(token)
})

test.runIf(posix)('"troupe" does not open another program that has the port of a killed owner', async () => {
  const { env, opened } = notingBrowser()
  const troupe = product({ env })
  const { url, child, ended, call } = await troupe.serve()
  await call('project.list')
  child.kill('SIGKILL')
  await ended
  const other = http.createServer((request, response) => request.resume().on('end', () => response.end('"ticket"')))
  await once(other.listen(Number(new URL(url).port), '127.0.0.1'), 'listening')
  onTestFinished(() => other.close().closeAllConnections())
  troupe.launch(['open', '--browser'])
  expect((await opened()).origin).not.toBe(url)
})

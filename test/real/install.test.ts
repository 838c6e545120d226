import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, test } from 'vitest'
import { cacheOnce } from '../../shell/launcher/cache-once.cjs'
import { findCondaClient, installNodeFromNpm } from '../../shell/launcher/installers.cjs'
import { temporaryFolder } from '../support/folders.ts'
import { call, say, scriptedModel } from '../support/scripted-model.ts'
import { checkout, eventsIn, outputOf, run } from './programs.ts'

let repository: string
let tarball: string

/** The environment of a user's terminal, whose `node` is of this version. */
async function terminalWith(major: number): Promise<NodeJS.ProcessEnv> {
  const node = await cacheOnce(`test-node-${major}`, async (folder) =>
    path.join(await installNodeFromNpm(major, folder), 'node'),
  )
  const variables = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_ENV|TROUPE_)/.test(name))
  const folders = String(process.env.PATH)
    .split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
  return { ...Object.fromEntries(variables), PATH: [path.dirname(node), ...folders].join(':') }
}

async function freshClone() {
  const clone = temporaryFolder()
  await outputOf('git', ['clone', repository, clone])
  return clone
}

/** Runs a turn that needs the sandbox and ripgrep, and gives what was said on stderr. */
async function expectWorkingTurn([program = '', ...args]: string[], terminal: NodeJS.ProcessEnv) {
  const cwd = temporaryFolder({ 'notes.txt': 'a needle in here\n' })
  await using model = await scriptedModel([
    call('shell', { command: 'printf %s "$PATH" > path.txt' }),
    call('search', { pattern: 'needle' }),
    say('Found it.'),
  ])
  const env = { ...terminal, TROUPE_HOME: temporaryFolder(), TROUPE_MODEL_URL: model.url, TROUPE_MODEL: 'scripted' }
  const { code, stdout, stderr } = await run(program, [...args, 'run', 'Look around', '--json'], { cwd, env })
  expect(code, stdout + stderr).toBe(0)
  expect(eventsIn(stdout)).toContainEqual(expect.objectContaining({ type: 'text', text: 'Found it.' }))
  expect(model.requests[2]?.results[1]).toContain('a needle in here')
  expect(fs.readFileSync(path.join(cwd, 'path.txt'), 'utf8')).not.toMatch(/troupe\/node-24|node_modules\/\.bin/)
  return stderr
}

describe.skipIf(process.platform === 'win32')('installing with the real npm, on Linux or macOS', () => {
  beforeAll(async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-install-'))
    repository = path.join(folder, 'repository')
    // A new repository of the work tree, so that changes which are not committed yet are tested too.
    const git = (...args: string[]) => outputOf('git', ['-C', repository, `--work-tree=${checkout}`, ...args])
    await outputOf('git', ['init', repository])
    await git('add', '--all')
    await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Test')

    const clone = path.join(folder, 'clone')
    await outputOf('git', ['clone', repository, clone])
    const packed = await outputOf('npm', ['pack', '--silent'], { cwd: clone, env: await terminalWith(20) })
    tarball = path.join(clone, packed.trim())
    return () => fs.rmSync(folder, { recursive: true })
  }, 900_000)

  describe.for([20, 24])('on Node %i', (major) => {
    test.for([
      ['a packed file', 'a project'],
      ['a packed file', 'a global prefix'],
      ['a Git URL', 'a project'],
      ['a Git URL', 'a global prefix'],
    ])('troupe run works when installed from %s into %s', async ([source, place]) => {
      const env = await terminalWith(major)
      const prefix = temporaryFolder()
      const global = place === 'a global prefix'
      const from = source === 'a Git URL' ? `git+${pathToFileURL(repository)}` : tarball
      await outputOf('npm', ['install', `--global=${global}`, '--prefix', prefix, from], { cwd: prefix, env })
      await expectWorkingTurn([path.join(prefix, global ? 'bin' : 'node_modules/.bin', 'troupe')], env)
    })

    test('npm start does all the set-up on a fresh clone, and installs only once', async () => {
      const env = await terminalWith(major)
      const clone = await freshClone()
      const start = ['npm', '--silent', '--prefix', clone, 'start', '--']
      const installed = () => fs.statSync(path.join(clone, 'node_modules/.package-lock.json')).mtimeMs
      await expectWorkingTurn(start, env)
      const first = installed()
      await expectWorkingTurn(start, env)
      expect(installed()).toBe(first)
    })
  })

  test.for(['conda-forge', 'npm'])(
    'after npm ci and a build, Node 20 gets Node 24 from %s',
    async (source, { skip }) => {
      skip(source === 'conda-forge' && !findCondaClient() && !process.env.CI, 'needs a conda client on PATH')
      const env = await terminalWith(20)
      const cwd = await freshClone()
      await outputOf('npm', ['ci'], { cwd, env })
      await outputOf('npm', ['run', 'build'], { cwd, env })

      if (source === 'npm') {
        const broken = temporaryFolder()
        fs.writeFileSync(path.join(broken, 'micromamba'), '#!/bin/sh\nexit 1\n', { mode: 0o755 })
        env.PATH = `${broken}:${env.PATH}`
      }
      const troupe = [path.join(cwd, 'shell/launcher/troupe.cjs')]
      const stderr = await expectWorkingTurn(troupe, { ...env, XDG_CACHE_HOME: temporaryFolder() })
      expect(stderr.match(/(?<=its own copy from )\S+/g)?.at(-1)).toBe(source)
    },
  )
})

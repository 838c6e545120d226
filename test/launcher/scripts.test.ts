import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { isInstalled } from '../../shell/launcher/is-installed.cjs'
import { temporaryFolder } from '../support/folders.ts'
import { oldMachine } from './old-machine.ts'

const lockfile = (packages: object) => JSON.stringify({ packages })
const tool = { 'node_modules/tool': { version: '1.0.0' } }
const binary = (os: string) => ({ 'node_modules/binary': { optional: true, os: [os], cpu: [process.arch] } })
const extra = { '': { optionalDependencies: { extra: '1' } }, 'node_modules/extra': { optional: true } }

test.for([
  ['is as it was', tool, true],
  ['has a binary for another system', { ...tool, ...binary('other') }, true],
  ['has another version', { 'node_modules/tool': { version: '1.0.1' } }, false],
  ['has a new package', { ...tool, 'node_modules/new': { version: '1.0.0' } }, false],
  ['has a new optional package', { ...tool, ...extra }, false],
  ['has a binary for this system that was left out', { ...tool, ...binary(process.platform) }, false],
] as const)('an install is current or not when the lockfile %s', ([, locked, current]) => {
  const files = { 'package-lock.json': lockfile(locked), 'node_modules/.package-lock.json': lockfile(tool) }
  expect(isInstalled(temporaryFolder(files))).toBe(current)
})

test('the lockfile names no registry, and keeps the binaries of every system', () => {
  const text = fs.readFileSync(path.join(import.meta.dirname, '../../package-lock.json'), 'utf8')
  const { packages } = JSON.parse(text)
  const optional = Object.keys(packages).flatMap((place) => Object.keys(packages[place].optionalDependencies ?? {}))
  expect(text).not.toContain('"resolved"')
  expect(optional).toContain('@vscode/ripgrep-win32-x64')
  expect(optional.filter((name) => !packages[`node_modules/${name}`])).toEqual([])
})

describe.skipIf(process.platform === 'win32')('with installers written for a POSIX shell', () => {
  function checkout(build: string) {
    const machine = oldMachine({
      main: 'console.log(JSON.stringify([process.argv.slice(2), process.cwd(), process.env.PATH]))',
      files: {
        'project/file': '',
        'troupe/package-lock.json': lockfile(tool),
        'troupe/node_modules/rolldown/bin/cli.mjs': build,
        'npm-cli.js': `
          console.log('installing')
          require('fs').copyFileSync('troupe/package-lock.json', 'troupe/node_modules/.package-lock.json')`,
      },
    })
    const variables = {
      INIT_CWD: machine.at('project'),
      PATH: [machine.at('troupe/node_modules/.bin'), machine.at('node-gyp-bin'), machine.at('bin')].join(':'),
      npm_execpath: machine.at('npm-cli.js'),
    }
    return { ...machine, start: () => machine.launch(['start', 'run', 'a b'], { entry: 'scripts.cjs', variables }) }
  }

  test("npm start installs once, builds, and runs in the user's folder with the user's PATH", async () => {
    const { at, start } = checkout('console.log("building")')
    const stdout = `${JSON.stringify([['run', 'a b'], at('project'), at('bin')])}\n`
    expect(await start().ended).toMatchObject({ stdout, stderr: expect.stringMatching(/installing\nbuilding\n$/) })
    expect(await start().ended).toMatchObject({ code: 0, stdout, stderr: 'building\n' })
  })

  test('an old build is not run when the new one fails', async () => {
    expect(await checkout('process.exit(3)').start().ended).toMatchObject({ code: 3, stdout: '' })
  })

  test('Ctrl-C during the build stops the script, even if the builder ends well', async () => {
    const command = checkout(`
      process.on('SIGINT', () => process.exit(0))
      setTimeout(() => {}, 20_000)
      console.log('building')`).start()
    await command.printed('building')
    command.child.kill('SIGINT')
    expect(await command.ended).toMatchObject({ signal: 'SIGINT', stdout: '' })
  })
})

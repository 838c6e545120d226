import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { installs, oldMachine } from './old-machine.ts'

const main = 'console.log("ran")'
const entry = `cache/troupe/node-24-${process.platform}-${process.arch}`
const names = (calls: string[]) => calls.map((call) => call.split(' ')[0])

describe.skipIf(process.platform === 'win32')('with installers written for a POSIX shell', () => {
  test('on Node 24 the launcher loads the build in its own process, and nothing else', async () => {
    const machine = oldMachine({ version: '24.0.0', main: 'console.log(process.pid, require.main.children.length)' })
    const { child, ended } = machine.launch()
    expect(await ended).toMatchObject({ code: 0, stdout: `${child.pid} 1\n`, stderr: '' })
  })

  test.for(['20.0.0', '24.0.0'])('a missing build is one sentence on Node %s, with no download', async (version) => {
    const machine = oldMachine({ version })
    const stderr = 'Troupe has not been built; run "npm run build" in its folder.\n'
    expect(await machine.launch().ended).toMatchObject({ code: 1, stdout: '', stderr })
    expect(machine.calls()).toEqual([])
  })

  test('a Node too old to get another is told what to install, in the language of the user', async () => {
    const { ended } = oldMachine({ main, version: '12.0.0' }).launch([], { variables: { LC_ALL: 'zh_CN.UTF-8' } })
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('请安装 Node 24') })
  })

  test.for(['micromamba', 'mamba', 'conda'])('%s gets Node once, from conda-forge alone', async (client) => {
    const machine = oldMachine({ main, programs: { [client]: installs.conda, npm: installs.npm } })
    const stderr = expect.stringContaining('from conda-forge')
    expect(await machine.launch().ended).toMatchObject({ code: 0, stdout: 'ran\n', stderr })
    expect(await machine.launch().ended).toMatchObject({ code: 0, stdout: 'ran\n', stderr: '' })
    expect(machine.calls()).toEqual([expect.stringMatching(/--override-channels --channel conda-forge nodejs=24$/)])
  })

  test.for([
    ['there is no conda client', {}],
    ['conda fails', { conda: 'exit 1' }],
    ['the Node from conda does not start', { conda: 'mkdir -p conda/bin; : > conda/bin/node' }],
  ] as const)('Node comes from npm when %s', async ([, programs]) => {
    const { ended } = oldMachine({ main, programs: { ...programs, npm: installs.npm } }).launch()
    expect(await ended).toMatchObject({ code: 0, stdout: 'ran\n', stderr: expect.stringContaining('from npm') })
  })

  test('a failed download names its cause, and the next command tries again without waiting', async () => {
    const machine = oldMachine({ main, programs: { npm: `test -e "$HOME/online" || exit 7; ${installs.npm}` } })
    const stderr = expect.stringContaining('could not get Node 24 (npm ended with exit code 7); install Node 24')
    expect(await machine.launch().ended).toMatchObject({ code: 1, stdout: '', stderr })
    fs.writeFileSync(machine.at('online'), '')
    expect(await machine.launch().ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining('Waiting') })
  })

  test('a cache folder that cannot be made is named', async () => {
    const machine = oldMachine({ main, files: { cache: 'a file' } })
    expect(await machine.launch().ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(machine.at('cache')),
    })
  })

  test('eight commands that start at once share one download', async () => {
    const gated = `until test -e "$HOME/go"; do sleep 0.05; done; ${installs.conda}`
    const machine = oldMachine({ main, programs: { micromamba: gated } })
    const commands = Array.from({ length: 8 }, () => machine.launch())
    await Promise.all(commands.map((command) => command.printed('.\n')))
    fs.writeFileSync(machine.at('go'), '')
    for (const { ended } of commands) expect(await ended).toMatchObject({ code: 0, stdout: 'ran\n' })
    expect(names(machine.calls())).toEqual(['micromamba'])
  })

  test.for(['SIGKILL', 'SIGINT'] as const)('a download ended by %s is never used, and is cleared', async (signal) => {
    const stalling = `${installs.conda}; test -e "$HOME/go" || { echo half; exec sleep 20; }`
    const machine = oldMachine({ main, programs: { micromamba: stalling, npm: installs.npm } })
    const first = machine.launch()
    await first.printed('half')
    first.signalGroup(signal)
    expect(await first.ended).toMatchObject({ signal, stdout: '' })

    fs.writeFileSync(machine.at('go'), '')
    fs.utimesSync(machine.at(`${entry}/1`), 0, 0)
    expect(await machine.launch().ended).toMatchObject({ code: 0, stdout: 'ran\n' })
    expect(names(machine.calls())).toEqual(['micromamba', 'micromamba'])
    expect(fs.readdirSync(machine.at(entry))).toEqual(['2'])
  })
})

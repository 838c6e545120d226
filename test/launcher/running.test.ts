import { describe, expect, test } from 'vitest'
import { oldMachine } from './old-machine.ts'

const waits = 'setTimeout(() => {}, 20_000); console.log("ready")'

/** Signals are relayed in order, so by SIGHUP any second copy of an earlier one has come. */
const printsSignals = `
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => console.log(signal))
  process.on('SIGHUP', () => setTimeout(process.exit, 50, 130))
  ${waits}`

async function started(main: string) {
  const command = oldMachine({ main }).launch()
  await command.printed('ready')
  return command
}

describe.skipIf(process.platform === 'win32')('with POSIX signals, on the Node that the launcher got', () => {
  test('a command has the arguments, folder, PATH, input and exit code that it would have had directly', async () => {
    const machine = oldMachine({
      main: `
        const input = require('fs').readFileSync(0, 'utf8')
        console.log(JSON.stringify([process.argv.slice(2), process.execArgv, process.cwd(), process.env.PATH, input]))
        process.exitCode = 2`,
    })
    const args = ['run', '--', '--version', '', 'a "b" $HOME 你好']
    const { child, ended } = machine.launch(args)
    child.stdin.end('typed')
    const { code, stdout } = await ended
    expect(JSON.parse(stdout)).toEqual([args, [], machine.at(''), machine.at('bin'), 'typed'])
    expect(code).toBe(2)
  })

  test.for([
    ['SIGINT', 'launcher'],
    ['SIGINT', 'group'],
    ['SIGTERM', 'launcher'],
    ['SIGTERM', 'group'],
  ] as const)('%s sent to the %s arrives exactly once', async ([signal, target]) => {
    const { child, ended, printed, signalGroup } = await started(printsSignals)
    if (target === 'group') signalGroup(signal)
    else child.kill(signal)
    await printed(signal)
    child.kill('SIGHUP')
    expect(await ended).toMatchObject({ code: 130, stdout: `ready\n${signal}\n` })
  })

  test('Ctrl-C is not repeated to a command that is slow to handle it', async () => {
    const { ended, signalGroup } = await started(`
      process.once('SIGINT', () => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700)
        setTimeout(process.exit, 100, 130)
      })
      ${waits}`)
    signalGroup('SIGINT')
    expect(await ended).toMatchObject({ code: 130, signal: null })
  })

  test('a second interrupt, sent later, arrives too', async () => {
    const { child, ended, printed } = await started(`
      process.once('SIGINT', () => setTimeout(console.log, 600, 'stopping'))
      ${waits}`)
    child.kill('SIGINT')
    await printed('stopping')
    child.kill('SIGINT')
    expect(await ended).toMatchObject({ signal: 'SIGINT' })
  })

  test.for(['SIGTERM', 'SIGKILL'] as const)('%s to the launcher ends a command that has no handler', async (signal) => {
    const { child, ended } = await started(`${waits}; process.on('exit', () => console.log('outlived'))`)
    child.kill(signal)
    expect(await ended).toMatchObject({ signal, stdout: 'ready\n' })
  })
})

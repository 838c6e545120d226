import { spawnSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { call, say, scriptedModel } from '../support/scripted-model.ts'

const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux')
const [ctrlC, ctrlD] = ['\x03', '\x04']

/** Runs a command on a pseudo-terminal, and types `keys` once `prompt` shows. */
async function typing(troupe, args, prompt, keys) {
  const under = ['bash', '-c', 'exec script -qec "exec $(printf "%q " "$@")" /dev/null', 'bash']
  const command = troupe.launch(args, { under, input: null, env: { TERM: 'xterm-256color', SHELL: '/bin/bash' } })
  await command.prints(prompt)
  command.child.stdin.write(keys)
  return command.ended
}

describe.runIf(hasScript)("on a terminal (needs util-linux's script)", () => {
  const asking = () => scriptedModel([call('ask_user', { question: 'Which?', options: ['red', 'blue'] })])

  test.for([
    ['a number chooses an option', '2\r', 0, ['blue']],
    ['Ctrl-D declines', ctrlD, 0, ['[The user gave no answer]']],
    ['Ctrl-C cancels the turn', ctrlC, 130, undefined],
  ])('at a question, %s', async ([, keys, code, results]) => {
    const model = await asking()
    expect(await typing(product({ model }), ['run', 'ask'], '> ', keys)).toMatchObject({ code })
    expect(model.requests[1]?.results).toEqual(results)
  })

  const add = ['connection', 'add', 'mine', '--url', 'http://127.0.0.1:1/v1', '--model', 'm']

  test.for([
    ['Ctrl-C', ctrlC],
    ['Ctrl-D', ctrlD],
  ])('%s at the key prompt saves nothing', async ([, keys]) => {
    const troupe = product()
    expect(await typing(troupe, add, 'API key', keys)).toMatchObject({ code: 130 })
    expect(await troupe.json(['connection', 'list'])).toEqual([])
  })

  test('the key is asked for, and not shown', async () => {
    const troupe = product()
    expect((await typing(troupe, add, 'API key', 'sk-typed\r')).stdout).not.toContain('sk-typed')
    expect(await troupe.json(['connection', 'list'])).toMatchObject([{ hasKey: true }])
  })

  test("there is colour, but a model's control characters are dropped", async () => {
    const model = await scriptedModel([say('safe\x1b]0;title\x07')])
    const { stdout } = await typing(product({ model }), ['run', 'go'], 'safe', '')
    expect(stdout).toContain('\x1b[2m')
    expect(stdout).toContain('safe]0;title')
  })
})

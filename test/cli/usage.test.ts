import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { product } from '../support/product.ts'

test('the help names the commands, the variables and the exit codes', async () => {
  const { run } = product()
  expect(await run(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/serve.*run.*conversation.*TROUPE_HOME.*130 interrupted/s),
  })
  expect(await run(['--version'])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` })
})

test.for([
  ['rnu', 'Did you mean run?'],
  ['conversation shwo x', "unknown command 'shwo'"],
  ['conversation show a/b', 'It must be an id'],
  ['run --jsno hello', 'Did you mean --json?'],
  ['run hello --timeout soon', 'It must be a time'],
  ['run hello --cwd missing', 'is not a folder that exists'],
  ['run -', 'it is empty'],
  ['serve --port 99999', 'at most 65535'],
  ['connection add a --url http://127.0.0.1:1 --model m --key-stdin', 'no key on stdin'],
])('"troupe %s" exits with 2, and says why on stderr', async ([line, reason]) => {
  expect(await product().run(line.split(' '))).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  })
})

test('half a connection in the environment is refused, in the language of the user', async () => {
  const { run } = product({ env: { TROUPE_MODEL: 'm', LANG: 'zh_CN.UTF-8' } })
  expect(await run(['run', 'hello'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('未设置 TROUPE_MODEL_URL'),
  })
})

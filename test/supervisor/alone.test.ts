import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'

const root = path.resolve(import.meta.dirname, '../..')

/** The manual's example, beside the supervisor and the few contracts that it needs, and nothing else of Troupe. */
function exampleProject(changes = (code) => code) {
  const manual = fs.readFileSync(path.join(root, 'docs/supervisor.md'), 'utf8')
  const files = [...manual.matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)].map(([, name, code]) => [name, changes(code)])
  const folder = temporaryFolder({ ...Object.fromEntries(files), 'package.json': '{ "type": "module" }' })
  const contracts = ['actor', 'fault', 'storage', 'supervision', 'validate'].map((name) => `contracts/${name}.ts`)
  for (const part of ['supervisor', ...contracts]) {
    fs.cpSync(path.join(root, part), path.join(folder, part), { recursive: true })
  }
  const { compilerOptions } = JSON.parse(fs.readFileSync(path.join(root, 'tsconfig.json'), 'utf8'))
  fs.writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts'] }))
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(folder, 'node_modules'), 'junction')
  return (script) => execFileSync(process.execPath, [script], { cwd: folder, encoding: 'utf8', timeout: 25_000 })
}

test('the example in the manual runs without the rest of Troupe', () => {
  expect(exampleProject()('main.ts')).toBe('2\n5\n')
})

test('an address types the names, inputs and answers of its messages', () => {
  const mistakes = `
// @ts-expect-error: no such message
await supervisor.ask(counter.at('a'), 'subtract', { amount: 1 })
// @ts-expect-error: the wrong input
await supervisor.ask(counter.at('a'), 'add', { amount: '1' })
// @ts-expect-error: the wrong answer
const text: string = await supervisor.ask(counter.at('a'), 'add', { amount: 1 })`
  const run = exampleProject((code) => (code.includes('new Supervisor') ? code + mistakes : code))
  expect(run('node_modules/typescript/bin/tsc')).toBe('')
})

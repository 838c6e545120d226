import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'

const root = path.resolve(import.meta.dirname, '..')

const libraries = ['database', 'model', 'processes', 'tools'].map((name) => `actors/${name}`)
const builtIns = ['node:fs', 'node:fs/promises', 'fs']
const shells = ['shell', 'shell/cli', 'shell/server', 'shell/owner', 'shell/desktop', 'shell/launcher']
const everything = ['contracts', 'machines', 'supervisor', 'actors/other', ...libraries, ...shells, 'shell/ui', 'test']
const belowShell = ['contracts', 'machines', 'supervisor', ...libraries, ...builtIns]

/** What each folder may import, besides itself. All else is forbidden. */
const allowed = {
  contracts: [],
  machines: ['contracts'],
  supervisor: ['contracts', ...builtIns],
  'actors/own': belowShell,
  'actors/tools': belowShell,
  'shell/cli': [...belowShell, 'actors/other', ...shells, 'shell/ui'],
  'shell/ui': ['contracts'],
}

const forms = [
  (from) => `import { thing } from '${from}'\nexport const used = thing`,
  (from) => `import type { Thing } from '${from}'\nexport type Used = Thing`,
  (from) => `export * from '${from}'`,
  (from) => `export const used = () => import('${from}')`,
]

/** Each form of import, from the folder and from two depths below it. */
function samples(layer, target) {
  return ['', 'nested', 'nested/deeper'].flatMap((depth) => {
    const folder = path.posix.join(layer, depth)
    const relative = path.posix.relative(folder, `${target}/thing.ts`).replace(/^(?!\.)/, './')
    const from = builtIns.includes(target) ? target : relative
    return forms.map((form, index) => ({
      file: `${folder}/${target.replace(/\W/g, '-')}-${index}.ts`,
      code: form(from),
    }))
  })
}

const cases = Object.entries(allowed).flatMap(([layer, targets]) =>
  [...everything, ...builtIns].map((target) => ({
    layer,
    target,
    may: target === layer || targets.includes(target),
    files: samples(layer, target),
  })),
)
const impure = ['Date.now()', 'setTimeout', 'process.env', 'fetch'].map((use, index) => ({
  file: `machines/impure-${index}.ts`,
  code: `export const used = ${use}`,
}))

let refused: Set<string>

beforeAll(() => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'troupe-layers-'))
  for (const { file, code } of [...cases.flatMap(({ files }) => files), ...impure]) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true })
    fs.writeFileSync(path.join(folder, file), code)
  }
  fs.copyFileSync(path.join(root, 'biome.json'), path.join(folder, 'biome.json'))
  const biome = path.join(root, 'node_modules/@biomejs/biome/bin/biome')
  const options = ['--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none']
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', ...options], { cwd: folder, maxBuffer: 2 ** 26 })
  const errors = String(stdout).matchAll(
    /^::error title=\S+\/(?:noRestricted\w+|useNodejsImportProtocol),file=([^,]+),/gm,
  )
  refused = new Set([...errors].map(([, file]) => file.replaceAll('\\', '/').replace(/.*troupe-layers-\w+\//, '')))
  return () => fs.rmSync(folder, { recursive: true })
})

const filesOf = (layer, may) =>
  cases.filter((one) => one.layer === layer && one.may === may).flatMap(({ files }) => files.map(({ file }) => file))

test.each(Object.keys(allowed))('the linter refuses every forbidden import from %s', (layer) => {
  expect(filesOf(layer, false).filter((file) => !refused.has(file))).toEqual([])
})

test.each(Object.keys(allowed))('the linter accepts every allowed import from %s', (layer) => {
  expect(filesOf(layer, true).filter((file) => refused.has(file))).toEqual([])
})

test('the linter keeps clocks and I/O out of machines', () => {
  expect(impure.filter(({ file }) => !refused.has(file))).toEqual([])
})

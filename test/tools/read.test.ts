import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { Page } from '../../actors/tools/page.ts'
import { failure, workbench } from './workbench.ts'

const code = 'function main() {\n  return the value of the thing\n}\n'.repeat(20)

test.each([
  ['ASCII', 'plain\n', 'utf8'],
  ['UTF-8 with one accent', 'the café is open on the first day of the week\n', 'utf8'],
  ['UTF-8 that ends in an accent', 'café', 'utf8'],
  ['UTF-8 code with two Chinese characters', `${code}// 你好\n`, 'utf8'],
  ['UTF-8 with a byte-order mark', '\ufeffhi\n', 'utf8'],
  ['code with a stray NUL', `const separator = '\0'\n${code}`, 'utf8'],
  ['short GBK', '名称=测试\n', 'gbk'],
  ['GBK after much ASCII', `${code.repeat(38)}// 中文注释\n`, 'gbk'],
  ['UTF-16LE', '\ufeffhello 你好 🙂\n', 'utf16le'],
  ['UTF-16BE', '\ufeff你好\n', 'utf16be'],
  ['Latin-1', 'Größe der Straße\n', 'latin1'],
  ['Latin-1 that ends in an accent', 'un café', 'latin1'],
  ['Shift_JIS', 'こんにちは世界\n', 'sjis'],
  ['Windows-1251', 'Привет, мир\n', 'win1251'],
])('%s is read as its text', async (_, text, encoding) => {
  const { call } = await workbench({ file: iconv.encode(text, encoding) })
  const lines = text.replace('\ufeff', '').split(/(?<=\n)/)
  const offset = Math.max(1, lines.length - 100)
  expect(await call('read', { path: 'file', offset })).toEqual({
    status: 'completed',
    text: lines.slice(offset - 1).join(''),
  })
})

test('lines are paged, and each page says where the next begins', async () => {
  const { call } = await workbench({ file: 'a\r\nb\rc\nd\n', empty: '' })
  expect((await call('read', { path: 'file', offset: 2, limit: 2 })).text).toBe(
    'b\nc\n[There is more: read with offset 4]',
  )
  expect((await call('read', { path: 'file', offset: 4, limit: 1 })).text).toBe('d\n')
  expect(await call('read', { path: 'file', offset: 9 })).toEqual(failure('ends at line 4'))
  expect((await call('read', { path: 'empty' })).text).toBe('[The file is empty]')
})

test('a file larger than is held at once is read to its last line', async () => {
  const { call } = await workbench({ file: `${'这是一行文字!\r\n'.repeat(600_000)}the end` })
  expect((await call('read', { path: 'file', offset: 600_000 })).text).toBe('这是一行文字!\nthe end')
})

test('a very long line is read in parts', async () => {
  const { call } = await workbench({ file: `${'x'.repeat(50_000)}end\nnext` })
  expect((await call('read', { path: 'file' })).text).toMatch(/^x{39000}\n.*offset 1 and column 39001\]$/)
  expect((await call('read', { path: 'file', column: 39_001 })).text).toBe(`${'x'.repeat(11_000)}end\nnext`)
})

test('the pages of any text add up to that text, however it arrives', () => {
  const line = fc
    .tuple(fc.constantFrom('a', '🙂', 'b🙂'), fc.constantFrom(0, 1, 9000, 30_000))
    .map(([unit, times]) => unit.repeat(times))
  const property = fc.property(
    fc.array(line, { maxLength: 6 }),
    fc.integer({ min: 500, max: 70_000 }),
    fc.integer({ min: 1, max: 4 }),
    (lines, size, limit) => {
      const text = lines.join('\n')
      let [joined, page] = ['', { line: 1, column: 1, full: true }]
      while (page.full) {
        page = new Page({ offset: page.line, column: page.column, limit })
        for (let start = 0; start < text.length; start += size) page.add(text.slice(start, start + size))
        joined += page.text
      }
      return joined === text
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('an image is known by its bytes and given as an image', async () => {
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
  const { call } = await workbench({ 'photo.jpg': png, 'huge.png': Buffer.concat([png, Buffer.alloc(10_000_000)]) })
  expect((await call('read', { path: 'photo.jpg' })).images).toEqual([
    { mediaType: 'image/png', data: png.toString('base64') },
  ])
  expect(await call('read', { path: 'huge.png' })).toEqual(failure('limit of 10 MB'))
})

test.skipIf(process.platform === 'win32')(
  'what is not a text file is named for what it is, without hanging',
  async () => {
    const { call, at } = await workbench({ 'folder/program': Buffer.from([0x7f, 0x45, 0, 0, 0xff]) })
    execFileSync('mkfifo', [at('pipe')])
    fs.symlinkSync('loop', at('loop'))
    const reasons = {
      folder: 'is a folder',
      'folder/program': 'binary',
      pipe: 'a pipe',
      '/dev/zero': 'a device',
      absent: 'does not exist',
      loop: 'too many links',
      'folder/program/x': 'under a file',
    }
    for (const [path, words] of Object.entries(reasons)) expect(await call('read', { path })).toEqual(failure(words))
    expect(await call('write', { path: 'pipe', content: '' })).toEqual(failure('a pipe'))
    expect(await call('search', { path: 'pipe', pattern: 'x' })).toEqual(failure('a pipe'))
  },
)

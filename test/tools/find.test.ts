import fs from 'node:fs'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { failure, workbench } from './workbench.ts'

const files = {
  '.gitignore': 'built\n',
  '.git/HEAD': 'needle',
  built: 'needle',
  'src/a.ts': 'one\r\nNeedle\r\nneedle\r\n',
  'src/deep/b.md': '--version $(touch x) needle',
}

test('list shows a folder to the depth asked for', async () => {
  const { call } = await workbench(files)
  expect((await call('list')).text).toBe('.git/\n.gitignore\nbuilt\nsrc/')
  expect((await call('list', { depth: 2 })).text).toBe('.git/\n.gitignore\nbuilt\nsrc/\nsrc/a.ts\nsrc/deep/')
  expect(await call('list', { path: 'built' })).toEqual(failure('not a folder'))
})

test.each([
  [{ pattern: '^needle$' }, 'src/a.ts:3:needle'],
  [{ pattern: 'needle', ignoreCase: true, glob: '*.ts' }, 'src/a.ts:2:Needle\nsrc/a.ts:3:needle'],
  [{ pattern: 'one', path: 'src/a.ts' }, 'src/a.ts:1:one'],
  [{ pattern: '--version $(touch x)', literal: true }, 'src/deep/b.md:1:--version $(touch x) needle'],
  [{ glob: 'src/**/*.md' }, 'src/deep/b.md'],
  [{ pattern: 'absent' }, '[Nothing was found]'],
])('search with %j finds what it should', async (input, text) => {
  const { call, checkpoints } = await workbench(files)
  expect(await call('search', input)).toEqual({ status: 'completed', text })
  expect(checkpoints).toEqual([])
})

test('a pattern that is no regular expression is explained', async () => {
  const { call } = await workbench(files)
  expect(await call('search', { pattern: '(' })).toEqual(failure('unclosed group'))
})

test('a search with too many results stops, and says so', async () => {
  const { call } = await workbench({ a: 'x\n'.repeat(500_000) })
  expect(await call('search', { pattern: 'x' })).toEqual({
    status: 'completed',
    text: expect.stringMatching(/a:1000:x\n.*narrow it\]$/),
  })
})

test('lines of GBK and UTF-16 files are shown as their text', async () => {
  const { call } = await workbench({
    a: iconv.encode('name=测试文件\n', 'gbk'),
    b: iconv.encode('\ufeffname=你好', 'utf16le'),
  })
  expect((await call('search', { pattern: 'name' })).text).toBe('a:1:name=测试文件\nb:1:name=你好')
})

test.each(['project', 'machine'])(
  'with access to the %s, neither tool shows a data folder inside the project',
  async (access) => {
    const folder = temporaryFolder({ 'data/token': 'needle', open: 'needle' })
    fs.symlinkSync('data', `${folder}/link`)
    const { call } = await workbench({}, { folder, home: `${folder}/data`, settings: { access } })
    expect((await call('search', { pattern: 'needle', glob: '**' })).text).toBe('open:1:needle')
    expect((await call('search')).text).toBe('open')
    expect((await call('list', { depth: 3 })).text).toBe('link@\nopen')
    for (const name of ['list', 'search']) expect(await call(name, { path: 'link' })).toEqual(failure('out of reach'))
  },
)

test('a glob narrows a search, and never brings back what is ignored', async () => {
  const { call } = await workbench(files)
  const found = async (glob) => (await call('search', { pattern: 'needle', glob })).text.match(/^[^:\n]+/gm)
  expect(await found('**/*')).toEqual(['src/a.ts', 'src/deep/b.md'])
  expect(await found('*.{ts,js}')).toEqual(['src/a.ts'])
  expect(await found('!*.ts')).toEqual(['src/deep/b.md'])
})

test('Chinese is found whatever the encoding of the file', async () => {
  const text = '第一行是标题\n你好，世界，这是测试\n'
  const { call } = await workbench({
    gbk: iconv.encode(text, 'gbk'),
    utf8: text,
    utf16: iconv.encode(`\ufeff${text}`, 'utf16le'),
  })
  const { text: found } = await call('search', { pattern: '世界' })
  expect(found.split('\n')).toEqual(['gbk', 'utf16', 'utf8'].map((name) => `${name}:2:你好，世界，这是测试`))
})

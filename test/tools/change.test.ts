import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { replaceText } from '../../actors/tools/replace-text.ts'
import { textFile } from '../../actors/tools/text-file.ts'
import { temporaryFolder } from '../support/folders.ts'
import { failure, workbench } from './workbench.ts'

test.each([
  ['CRLF with LF in the text to find', 'utf8', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\ny', 'a\r\nx\r\ny\r\nc\r\n'],
  ['LF with CRLF in the text to find', 'utf8', 'a\nb\n', 'a\r\nb', 'x\r\ny', 'x\ny\n'],
  ['mixed endings', 'utf8', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'A\nb\nc\nD', 'A\r\nb\nc\r\nD\n'],
  ['a last line without an ending', 'utf8', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['a byte-order mark', 'utf8', '\ufeffone', 'one', 'two', '\ufefftwo'],
  ['UTF-16LE', 'utf16le', '\ufeff一\r\n🙂', '一\n🙂', '二\n🙃', '\ufeff二\r\n🙃'],
  ['UTF-16BE', 'utf16be', '\ufeffone', 'one', '二', '\ufeff二'],
  ['GBK', 'gbk', '名称=测试\r\n', '测试', '发布', '名称=发布\r\n'],
  ['Latin-1', 'latin1', 'café crème\n', 'crème', 'glacé', 'café glacé\n'],
  ['dollar patterns', 'utf8', 'a b', 'b', '$& $$ $1 $`', 'a $& $$ $1 $`'],
  ['decomposed accents', 'utf8', 'Zoe\u0308 one', 'Zoë one', 'Zoë two', 'Zoe\u0308 two'],
  ['ASCII that gains an accent', 'utf8', 'cafe', 'cafe', 'café', 'café'],
])('an edit matches and keeps every other byte: %s', async (_, encoding, before, oldText, newText, after) => {
  const { call, bytes, checkpoints, at } = await workbench({ file: iconv.encode(before, encoding) })
  expect(await call('edit', { path: 'file', oldText, newText })).toMatchObject({ status: 'completed' })
  expect(bytes('file')).toEqual(iconv.encode(after, encoding))
  expect(checkpoints).toEqual([[at('file')]])
})

test('bytes that are not valid in the encoding survive an edit elsewhere', async () => {
  const around = (word) => Buffer.concat([Buffer.from(`\ufeff${word} `), Buffer.from([0xff, 0xfe])])
  const { call, bytes } = await workbench({ file: around('one') })
  await call('edit', { path: 'file', oldText: 'one', newText: 'three' })
  expect(bytes('file')).toEqual(around('three'))
})

test('an edit of any text equals a plain replacement, apart from line endings', () => {
  const textOf = (...units) => fc.array(fc.constantFrom(...units), { maxLength: 12 }).map((parts) => parts.join(''))
  const [stored, typed] = [textOf('a', 'é', '🙂', '🙃', '\n', '\r\n'), textOf('a', '🙂', '🙃', '$&', '\n')]
  const plain = (text) => text.replaceAll('\r\n', '\n')
  const property = fc.property(stored, stored, stored, typed, (head, middle, tail, newText) => {
    const [text, oldText] = [head + middle + tail, plain(middle)]
    fc.pre(oldText !== '' && oldText !== newText)
    const { bytes } = replaceText(textFile('file', Buffer.from(text)), { oldText, newText, all: true })
    expect(plain(bytes.toString())).toBe(plain(text).split(oldText).join(newText))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test.each([
  ['edit', { oldText: '没有', newText: 'x' }, 'not found'],
  ['edit', { oldText: '测试', newText: 'x' }, 'occurs 2 times'],
  ['edit', { oldText: '名称', newText: '名称' }, 'the same'],
  ['edit', { oldText: '名称', newText: '🙂' }, 'GBK, which cannot hold "🙂"'],
  ['write', { content: '한글' }, 'GBK, which cannot hold "한"'],
])('%s with %j is refused, with no change and no checkpoint', async (name, input, words) => {
  const before = iconv.encode('名称=测试,测试\n', 'gbk')
  const { call, bytes, checkpoints } = await workbench({ file: before })
  expect(await call(name, { path: 'file', ...input })).toEqual(failure(words))
  expect([bytes('file'), checkpoints]).toEqual([before, []])
})

test('write makes folders, and takes no checkpoint when nothing would change', async () => {
  const { call, text, checkpoints } = await workbench()
  for (const _ of [1, 2]) await call('write', { path: 'a/b c/d.txt', content: 'é\r\n' })
  expect([text('a/b c/d.txt'), checkpoints.length]).toEqual(['é\r\n', 1])
})

test.each([
  ['gbk', '名称=测试\r\n', '新的\r\n内容\r\n'],
  ['utf16le', '\ufeffold\n', '\ufeff新的\n内容\n'],
  ['utf8', '\ufeffold\r\n', '\ufeff新的\r\n内容\r\n'],
])('write over a %s file keeps its form', async (encoding, before, after) => {
  const { call, bytes } = await workbench({ file: iconv.encode(before, encoding) })
  await call('write', { path: 'file', content: '新的\n内容\n' })
  expect(bytes('file')).toEqual(iconv.encode(after, encoding))
})

test.skipIf(process.platform === 'win32')(
  'a write keeps the mode, and goes through a link inside the project',
  async () => {
    const { call, at, folder, text } = await workbench({ script: 'old' })
    fs.chmodSync(at('script'), 0o751)
    fs.symlinkSync('script', at('link'))
    await call('write', { path: 'link', content: 'new' })
    expect([text('script'), fs.statSync(at('script')).mode & 0o777, fs.readlinkSync(at('link'))]).toEqual([
      'new',
      0o751,
      'script',
    ])
    expect(fs.readdirSync(folder)).toEqual(['link', 'script'])
  },
)

test('what the user saves while an edit is under way is kept', async () => {
  const checkpointed = ([file], work) => {
    fs.writeFileSync(file, 'typed by the user')
    return work()
  }
  const { call, text, folder } = await workbench({ file: 'one' }, { checkpointed })
  expect(await call('edit', { path: 'file', oldText: 'one', newText: 'two' })).toEqual(failure('changed while'))
  expect([text('file'), fs.readdirSync(folder)]).toEqual(['typed by the user', ['file']])
})

const smallDisk = (folder) => ['--dev-bind', '/', '/', '--size', '65536', '--tmpfs', folder]

test.skipIf(spawnSync('bwrap', [...smallDisk('/tmp'), 'true']).status !== 0)(
  'on a full disk the old file stays whole (needs bubblewrap)',
  () => {
    const folder = temporaryFolder()
    const script = `
    import fs from 'node:fs'
    import { tool } from '${new URL('../../actors/tools/write.ts', import.meta.url)}'
    const folder = process.cwd()
    fs.writeFileSync('file', 'old')
    const host = { project: { id: 'p', folder }, home: '/absent', checkpointed: (_, work) => work() }
    const error = await tool.prepare({ path: 'file', content: 'x'.repeat(1e6) }).run(host, new AbortController()).catch((e) => e)
    console.log(JSON.stringify([error.code, fs.readdirSync('.'), fs.readFileSync('file', 'utf8')]))`
    const output = execFileSync('bwrap', [
      ...smallDisk(folder),
      '--chdir',
      folder,
      process.execPath,
      '--input-type=module',
      '-e',
      script,
    ])
    expect(JSON.parse(output)).toEqual(['storage.full', ['file'], 'old'])
  },
)

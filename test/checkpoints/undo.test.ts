import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { nextTick, picture, project } from './project.ts'

const isRoot = process.getuid?.() === 0

async function expectRoundTrip(p, work) {
  const before = p.picture()
  await work()
  const after = p.picture()
  expect(after).not.toEqual(before)
  const report = await p.undo()
  expect(report.left).toEqual([])
  expect(p.picture()).toEqual(before)
  await p.redo()
  expect(p.picture()).toEqual(after)
  return report
}

test('undo takes back what file tools and commands changed, and redo puts it back', async () => {
  const p = await project({ 'a.txt': 'old', 'src/b.txt': 'kept', empty: '' })
  const report = await expectRoundTrip(p, async () => {
    await p.writeTool('a1', 'a.txt', 'new')
    await p.writeTool('a1', 'deep/er/文件.txt', 'made')
    await p.command('a1', () => {
      p.remove('src')
      p.remove('empty')
      p.write('a.txt', 'newer')
      fs.mkdirSync(p.at('hollow'))
    })
  })
  expect(report).toEqual({
    turnId: 'a1',
    restored: ['a.txt', 'empty', 'src/b.txt'],
    deleted: ['deep/er/文件.txt', 'hollow'],
    left: [],
  })
})

test('modes, links and swaps between files, folders and links come back', async () => {
  const p = await project({ 'run.sh': 'x', file: 'f', 'folder/inner': 'i', 'other/inner': 'o' })
  fs.symlinkSync('nowhere', p.at('link'))
  await expectRoundTrip(p, () =>
    p.command('a1', () => {
      fs.chmodSync(p.at('run.sh'), 0o750)
      fs.chmodSync(p.folder, 0o750)
      for (const name of ['file', 'folder', 'other', 'link']) p.remove(name)
      p.write('file/inner', 'now a folder')
      p.write('folder', 'now a file')
      fs.symlinkSync('file', p.at('other'))
      fs.symlinkSync('run.sh', p.at('link'))
    }),
  )
})

test.runIf(process.platform === 'linux')('odd names come back, even those that are not UTF-8', async () => {
  const names = ['...', ' lead', 'new\nline', '-rf', '__proto__', 'back\\slash', '[*]', '😀/é', 'x'.repeat(255)]
  const p = await project({ '.gitignore': '*.log', ...Object.fromEntries(names.map((name) => [name, name])) })
  const notText = Buffer.concat([Buffer.from(`${p.folder}/`), Buffer.from([0xc4, 0xe3, 0xff])])
  fs.writeFileSync(notText, 'GBK')
  await expectRoundTrip(p, () =>
    p.command('a1', () => {
      for (const name of names) p.remove(name)
      fs.rmSync(notText)
    }),
  )
})

test('a project whose very folder was deleted comes back', async () => {
  const p = await project({ 'src/a': 'a' })
  const before = p.picture()
  await p.command('a1', () => p.remove('.'))
  await p.undo()
  expect(p.picture()).toEqual(before)
})

test.skipIf(isRoot)('read-only folders are taken back too (not as root)', async () => {
  const p = await project()
  await expectRoundTrip(p, () =>
    p.command('a1', () => {
      p.write('cache/module', 'x')
      fs.chmodSync(p.at('cache'), 0o555)
    }),
  )
  await p.undo()
})

test.skipIf(isRoot)('what cannot be read is left, and does not pass for new once it can (not as root)', async () => {
  const p = await project({ 'closed/secret': 's', 'listed/secret': 's', locked: 'l' })
  const modes = { closed: 0, listed: 0o400, locked: 0 }
  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(p.at(name), mode)
  await p.command('a1', () => Object.keys(modes).map((name) => fs.chmodSync(p.at(name), 0o700)))
  const left = Object.keys(modes).map((name) => ({ path: name, reason: 'unknown' }))
  expect(await p.undo()).toMatchObject({ deleted: [], left })
})

test('repeated undo walks back turn by turn, past turns that changed nothing, and redo walks forward', async () => {
  const p = await project({ file: '0' })
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.nothingToUndo' })
  await p.writeTool('a1', 'file', '1')
  await p.writeTool('a2', 'file', '2')
  await p.command('a3', () => {})
  await p.writeTool('a4', 'scratch', 'x')
  await p.command('a4', () => p.remove('scratch'))

  expect([(await p.undo()).turnId, p.read('file')]).toEqual(['a2', '1'])
  expect([(await p.undo()).turnId, p.read('file')]).toEqual(['a1', '0'])
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.allUndone' })
  expect([(await p.redo()).turnId, p.read('file')]).toEqual(['a1', '1'])
  expect([(await p.redo()).turnId, p.read('file')]).toEqual(['a2', '2'])
  await expect(p.redo()).rejects.toMatchObject({ code: 'checkpoint.nothingToRedo' })
  expect([(await p.undo()).turnId, p.read('file')]).toEqual(['a2', '1'])
})

test('files changed since the turn are left and listed, and so is a folder that holds one', async () => {
  const p = await project({ edited: 'old', gone: 'old', plain: 'old' })
  await p.command('a1', () => {
    for (const name of ['edited', 'plain', 'made', 'folder/made']) p.write(name, 'turn')
    p.remove('gone')
  })
  for (const name of ['edited', 'gone', 'made', 'folder/mine']) p.write(name, 'mine')

  const left = ['edited', 'folder', 'gone', 'made'].map((path) => ({
    path,
    reason: path === 'folder' ? 'not_empty' : 'changed_since',
  }))
  expect(await p.undo()).toMatchObject({ restored: ['plain'], deleted: ['folder/made'], left })
  expect(['edited', 'gone', 'made', 'folder/mine'].map(p.read)).toEqual(['mine', 'mine', 'mine', 'mine'])
})

test("what the user does between two tools of a turn is not the turn's", async () => {
  const p = await project({ shared: 'old', mine: 'old' })
  await p.command('a1', () => p.write('shared', 'turn'))
  p.write('shared', 'turn, mine')
  p.write('mine', 'mine')
  await p.command('a1', () => p.write('shared', 'turn, mine, turn'))

  expect(await p.undo()).toMatchObject({ restored: [], left: [{ path: 'shared', reason: 'changed_since' }] })
  expect([p.read('shared'), p.read('mine')]).toEqual(['turn, mine, turn', 'mine'])
})

test('redo leaves what was changed after the undo', async () => {
  const p = await project({ one: 'old', two: 'old' })
  await p.command('a1', () => ['one', 'two'].map((name) => p.write(name, 'turn')))
  await p.undo()
  p.write('one', 'mine')
  expect(await p.redo()).toMatchObject({ restored: ['two'], left: [{ path: 'one', reason: 'changed_since' }] })
  expect([p.read('one'), p.read('two')]).toEqual(['mine', 'turn'])
})

test.each(['closed', 'still open', 'forgotten'])("changes during another turn's tool, %s, are left", async (state) => {
  const p = await project()
  const closeOurs = await p.open('a1')
  p.write('ours', 'a')
  const closeTheirs = await p.open('b1')
  p.write('theirs', 'b')
  await closeOurs()
  if (state !== 'still open') await closeTheirs()
  if (state === 'forgotten') await p.forget('b')

  expect(await p.undo()).toMatchObject({ deleted: ['ours'], left: [{ path: 'theirs', reason: 'other_turn' }] })
  expect(p.read('theirs')).toBe('b')
})

test("an undo during another turn's command is not taken for that command's work", async () => {
  const p = await project({ file: 'old' })
  await p.writeTool('b1', 'file', 'new')
  await p.command('a1', () => p.undo('b'))
  expect((await p.undo()).left).toEqual([{ path: 'file', reason: 'other_turn' }])
  expect(p.read('file')).toBe('old')
})

test('tools of one turn may overlap', async () => {
  const p = await project({ file: '0' })
  await expectRoundTrip(p, async () => {
    const close = await p.open('a1')
    p.write('file', '1')
    await p.writeTool('a1', 'file', '2')
    p.write('file', '3')
    await close()
  })
})

test('undo does not follow a link that has taken the place of a folder', async () => {
  const outside = temporaryFolder({ made: 'turn', edited: 'turn' })
  const untouched = picture(outside)
  const p = await project({ 'folder/edited': 'old', 'folder/gone': 'old' })
  await p.command('a1', () => {
    for (const name of ['folder/made', 'folder/edited']) p.write(name, 'turn')
    p.remove('folder/gone')
  })
  p.remove('folder')
  fs.symlinkSync(outside, p.at('folder'))

  expect((await p.undo()).left.map((entry) => entry.path)).toEqual(['folder/edited', 'folder/gone'])
  expect(picture(outside)).toEqual(untouched)
})

test("a command's checkpoint does not look behind links", async () => {
  const outside = temporaryFolder({ file: 'old' })
  const p = await project()
  fs.symlinkSync(outside, p.at('link'))
  await p.command('a1', () => p.write('link/file', 'new'))
  await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.nothingToUndo' })
})

test('a file tool is undone where its path led: through links, or outside the project', async () => {
  const outside = temporaryFolder({ file: 'old' })
  const p = await project({ 'real/file': 'old' })
  fs.symlinkSync('real', p.at('folder'))
  fs.symlinkSync('folder/file', p.at('alias'))
  fs.symlinkSync('real/unborn', p.at('dangling'))
  const report = await expectRoundTrip(p, async () => {
    for (const name of ['alias', 'dangling', 'folder/new/file', path.join(outside, 'file')])
      await p.writeTool('a1', name, 'new')
  })
  expect(report.restored.toSorted()).toEqual([path.join(outside, 'file'), 'real/file'])
  expect(report.deleted).toEqual(['real/new/file', 'real/unborn'])
})

test('an edit that keeps the size and the modification time is seen', async () => {
  const p = await project({ file: 'aaa' })
  fs.utimesSync(p.at('file'), 1000, 1000)
  await nextTick()
  await expectRoundTrip(p, () =>
    p.command('a1', () => {
      p.write('file', 'bbb')
      fs.utimesSync(p.at('file'), 1000, 1000)
    }),
  )
})

test('an edit of the same size within one tick of a coarse file system is seen', async () => {
  const p = await project({ file: 'aaa' })
  const tick = Math.ceil(Date.now() / 1000) * 1000
  const lstat = fs.lstatSync
  const coarse = vi.spyOn(fs, 'lstatSync').mockImplementation((...values) => {
    const stats = lstat(...values)
    return stats && Object.assign(stats, { mtimeMs: tick, ctimeMs: tick })
  })
  onTestFinished(() => coarse.mockRestore())
  await expectRoundTrip(p, () => p.command('a1', () => p.write('file', 'bbb')))
})

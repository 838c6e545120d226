import { execSync, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import path from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterEach, describe, expect, test } from 'vitest'
import { limits } from '../../actors/checkpoints/limits.ts'
import { nextTick, project } from './project.ts'

const usualLimits = { ...limits }
afterEach(() => void Object.assign(limits, usualLimits))

const commit = 'git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m next'
const create = `git init -q && git add a && ${commit} && git gc -q && ${commit} && git branch config`

async function repositories() {
  const p = await project({ a: 'top', 'sub/a': 'inner' })
  const sh = (line) => execSync(line, { cwd: p.folder, stdio: 'pipe' }).toString()
  sh(`${create} && git config user.name mine && echo mine > .git/hooks/post-merge && cd sub && ${create}`)
  await nextTick()
  return { ...p, sh, run: (turnId, line) => p.command(turnId, () => sh(line)) }
}

describe.skipIf(spawnSync('git', ['--version']).error)('a destroyed repository (needs Git)', () => {
  test.each([
    ['rm -rf .git', ['.git'], []],
    ['rm -rf sub', ['sub/.git', 'sub/a'], []],
    ['rm -rf .git/objects/*', ['.git'], []],
    ['mv .git old', ['.git'], ['old']],
  ])('comes back whole after `%s`, and redo takes that back', async (line, restored, deleted) => {
    const p = await repositories()
    const before = p.picture()
    await p.run('a1', line)
    const after = p.picture()
    expect(await p.undo()).toMatchObject({ restored, deleted, left: [] })
    expect(p.picture()).toEqual(before)
    p.sh('git fsck --strict && git status && cd sub && git fsck --strict')
    expect((await p.redo()).left).toEqual([])
    expect({ ...p.picture(), '/.git/index': '' }).toEqual({ ...after, '/.git/index': '' })
    await p.undo()
    expect(p.sh('git fsck --strict && git rev-list --count HEAD')).toBe('2\n')
  })

  test.each([' && ', '\n'])('takes the place of one that the turn started afresh (%j)', async (separator) => {
    const p = await repositories()
    const before = p.picture()
    const steps = ['rm -rf .git', 'git init -q', commit, 'git config alias.x evil', 'echo evil > .git/hooks/post-merge']
    for (const line of steps.join(separator).split('\n')) await p.run('a1', line)
    expect(await p.undo()).toMatchObject({ restored: ['.git'], deleted: [], left: [] })
    expect(p.picture()).toEqual(before)
    await p.redo()
    expect(p.sh('git fsck --strict && git rev-list --count HEAD')).toBe('1\n')
    expect(JSON.stringify(p.picture())).not.toContain('evil')
    expect((await p.undo()).left).toEqual([])
    expect(p.picture()).toEqual(before)
  })

  test("comes back with an earlier command's commit, but not its hook", async () => {
    const p = await repositories()
    await p.run('a1', `${commit} && echo evil > .git/hooks/pre-push`)
    await p.run('a2', 'rm -rf .git')
    await p.undo()
    expect(p.sh('git fsck --strict && git rev-list --count HEAD')).toBe('3\n')
    expect([p.read('.git/hooks/pre-push'), p.read('.git/hooks/post-merge')]).toEqual([undefined, 'mine\n'])
  })

  test('that was moved does not get its new hook from a redo', async () => {
    const p = await repositories()
    await p.run('a1', 'mv .git old && echo evil > old/hooks/pre-push')
    await p.undo()
    p.remove('old/hooks/pre-push')
    await p.redo()
    expect([p.read('old/hooks/pre-push'), p.read('old/hooks/post-merge')]).toEqual([undefined, 'mine\n'])
  })

  test('is left whole by a redo after a new commit', async () => {
    const p = await repositories()
    await p.run('a1', 'rm -rf .git')
    await p.undo()
    p.sh(commit)
    const before = p.picture()
    expect((await p.redo()).left).toEqual([{ path: '.git', reason: 'changed_since' }])
    expect(p.picture()).toEqual(before)
  })

  test('is not what ordinary use of Git makes', async () => {
    const p = await repositories()
    for (const line of [commit, 'git fetch -q ./sub', 'git status', 'git gc -q --prune=now', 'git init -q'])
      await p.run('a1', line)
    await expect(p.undo()).rejects.toMatchObject({ code: 'checkpoint.nothingToUndo' })
  })

  test.each(['rm -rf .git', 'mv .git old'])('is listed as not saved past the limit (`%s`)', async (line) => {
    Object.assign(limits, { repositoryBytes: 100 })
    const p = await repositories()
    await p.run('a1', line)
    const report = await p.undo()
    expect(report.left).toContainEqual({ path: '.git', reason: 'not_saved' })
    expect(report.deleted).toEqual([])
  })

  test('outlasts a pruning that collects the old packs of a living one', async () => {
    const p = await repositories()
    await p.run('a1', 'rm -rf sub')
    p.write('big', randomBytes(1e6))
    p.sh('git add big && rm big')
    for (const turn of ['b1', 'b2', 'b3']) await p.run(turn, `${commit} && git gc -q && echo ${turn} > a`)
    await p.run('c1', 'true')
    await p.forget('c')
    const store = new DatabaseSync(path.join(p.storeFolder, 'contents.db'), { timeout: 1000 })
    expect(store.prepare('SELECT 1 FROM objects WHERE length(bytes) > 1e6').all()).toHaveLength(1)
    store.close()
    await p.undo()
    expect(p.sh('cd sub && git fsck --strict && git rev-list --count HEAD')).toBe('2\n')
  })
})

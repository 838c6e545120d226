import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { isOffLimits } from '../../actors/processes/space.ts'
import { withFile } from '../../actors/tools/open-file.ts'
import { temporaryFolder } from '../support/folders.ts'
import { failure, workbench } from './workbench.ts'

describe.skipIf(process.platform === 'win32')('the file tools', () => {
  test('write nowhere outside the project, by any path or link', async () => {
    const outside = temporaryFolder({ kept: 'kept' })
    const { call, at, folder, checkpoints } = await workbench()
    fs.symlinkSync(outside, at('folder'))
    fs.symlinkSync(`${outside}/kept`, at('file'))
    fs.symlinkSync(`${outside}/absent/new`, at('dangling'))
    for (const file of [
      `${outside}/a`,
      '../a',
      `${folder}-sibling/a`,
      '~/a',
      'folder/b/c',
      'file',
      'dangling',
      'dangling/d',
    ])
      expect(await call('write', { path: file, content: 'x' }), file).toEqual(failure('outside the project'))
    expect([fs.readdirSync(outside), checkpoints]).toEqual([['kept'], []])
    expect((await call('read', { path: 'file' })).text).toBe('kept')
  })

  test.each(['sub/a', 'sub/new/a'])(
    'do not write %s through a link that is swapped in after the check',
    async (file) => {
      const [outside, folder] = [temporaryFolder(), temporaryFolder({ 'sub/b': '' })]
      const checkpointed = (_, work) => {
        fs.renameSync(`${folder}/sub`, `${folder}/moved`)
        fs.symlinkSync(outside, `${folder}/sub`)
        return work()
      }
      const { call } = await workbench({}, { folder, checkpointed })
      expect(await call('write', { path: file, content: 'x' })).toMatchObject({ status: 'failed' })
      expect(fs.readdirSync(outside)).toEqual([])
    },
  )

  test('do not read through a link that is swapped in after the check', async () => {
    const folder = temporaryFolder({ 'private/a': '' })
    fs.symlinkSync('private', `${folder}/checked`)
    await expect(withFile(`${folder}/checked/a`, () => 'opened')).rejects.toMatchObject({ name: 'Fault' })
  })

  test('read neither credentials, nor where their links lead, nor the data folder, nor the environment', async () => {
    const user = temporaryFolder({
      '.ssh/id': 'x',
      '.netrc': 'x',
      '.config/gh/hosts.yml': 'x',
      'dotfiles/aws/keys': 'x',
    })
    fs.symlinkSync('dotfiles/aws', `${user}/.aws`)
    const { call, home } = await workbench({}, { user })
    const hidden = [
      '~/.ssh/id',
      '~/.netrc',
      '~/.config/gh/hosts.yml',
      '~/dotfiles/aws/keys',
      `${home}/token`,
      `${home}/spaces/p2/tmp/a`,
      '/proc/self/environ',
    ]
    for (const file of hidden) expect(await call('read', { path: file }), file).toEqual(failure('out of reach'))
    expect((await call('search', { path: '~', pattern: 'x' })).text).toBe('[Nothing was found]')
    expect([`${user}/.ssh`, `${home}/spaces`, home].map((folder) => isOffLimits(folder, home))).toEqual([
      true,
      true,
      true,
    ])
    expect([user, `${home}/workspace`].map((folder) => isOffLimits(folder, home))).toEqual([false, false])
  })

  test("change neither Git's hooks and config nor Troupe's code", async () => {
    const config = '[core]\n\thooksPath = .husky/_\n[include]\n\tpath = ../team.gitconfig\n'
    const folder = temporaryFolder({ '.git/config': config })
    const { call } = await workbench({}, { folder, installation: folder })
    const guarded =
      '.git/config .git/hooks/pre-commit .GIT/config sub/.git .husky/pre-commit team.gitconfig dist/a.js shell/launcher/a node_modules/a/b'
    for (const file of guarded.split(' '))
      expect(await call('write', { path: file, content: 'x' }), file).toEqual(failure('only the user'))
    for (const file of ['.gitignore', '.github/a', 'shell/cli/a.ts', '$TMPDIR/a'])
      expect(await call('write', { path: file, content: 'x' }), file).toMatchObject({ status: 'completed' })
  })

  test('reach the whole machine when the user says so, except the data folder', async () => {
    const user = temporaryFolder({ '.ssh/config': 'Host' })
    const { call, home } = await workbench({}, { user, settings: { access: 'machine' } })
    await call('edit', { path: '~/.ssh/config', oldText: 'Host', newText: 'Match' })
    expect(fs.readFileSync(path.join(user, '.ssh/config'), 'utf8')).toBe('Match')
    expect(await call('write', { path: `${home}/a`, content: '' })).toEqual(failure('out of reach'))
  })
})

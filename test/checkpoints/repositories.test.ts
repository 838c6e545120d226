import { execFileSync, spawnSync } from 'node:child_process'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../support/folders.ts'
import { project } from './project.ts'

const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'ignore' })

describe.skipIf(spawnSync('git', ['--version']).error)('in a repository (needs Git)', () => {
  test.each(['2', '3', '4'])(
    'a tracked file is covered whatever the rules say, with an index of version %s',
    async (version) => {
      const files = {
        '.gitignore': 'lib/\n',
        'lib/deep/中.py': 'mine',
        'lib/deep/中2.py': 'also',
        'lib/built.py': 'built',
        new: '',
      }
      const folder = temporaryFolder(files)
      git(folder, 'init')
      git(folder, 'add', '--force', 'lib/deep')
      if (version === '3') git(folder, 'add', '--intent-to-add', 'new', '.gitignore')
      git(folder, 'update-index', '--index-version', version)
      const play = await project({}, { folder })
      await play.command('a1', () => {
        for (const name of ['lib/deep/中.py', 'lib/deep/中2.py', 'lib/built.py']) play.write(name, 'broken')
      })
      expect((await play.undo()).restored).toEqual(['lib/deep/中.py', 'lib/deep/中2.py'])
      expect([play.read('lib/deep/中.py'), play.read('lib/built.py')]).toEqual(['mine', 'broken'])
    },
  )

  test.each([
    ['target\n', ['a']],
    ['package\n', ['a', 'target/b']],
  ])('a project inside one follows its rules (%j), unless they ignore the project', async (rules, restored) => {
    const top = temporaryFolder({ '.gitignore': rules, 'all/package/a': '', 'all/package/target/b': '' })
    git(top, 'init')
    const play = await project({}, { folder: path.join(top, 'all/package') })
    await play.command('a1', () => {
      for (const name of ['a', 'target/b']) play.write(name, 'changed')
    })
    expect((await play.undo()).restored).toEqual(restored)
  })
})

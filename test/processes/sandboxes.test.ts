import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { bubblewrap } from '../../actors/processes/bubblewrap.ts'
import { bestSandbox, firstThatWorks } from '../../actors/processes/confinement.ts'
import { landlock } from '../../actors/processes/landlock.ts'
import { seatbelt } from '../../actors/processes/seatbelt.ts'
import { temporaryFolder } from '../support/folders.ts'
import { eventually } from '../support/stage.ts'
import { failure, setVariable, workbench } from '../tools/workbench.ts'
import { longSleep } from './running.ts'

vi.mock('../../actors/processes/confinement.ts', { spy: true })

const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']
const git = (folder, ...words) =>
  execFileSync('git', [...identity, ...words], { cwd: folder, encoding: 'utf8', stdio: 'pipe' })
const commit = `echo new > new && git add new && git ${identity.join(' ')} commit -qm second`

function repository(files = {}) {
  const folder = temporaryFolder({ a: 'a', ...files })
  git(folder, 'init', '--template=')
  git(folder, 'add', '.')
  git(folder, 'commit', '-m', 'first')
  return folder
}

/** Those of the commands that succeed. */
async function succeeding(shell, commands) {
  const { text } = await shell(
    `${commands.map((command, index) => `(${command}) >/dev/null 2>&1 && echo ${index}`).join('\n')}\necho ran`,
  )
  expect(text).toMatch(/^ran$/m)
  return commands.filter((_, index) => text.split('\n').includes(`${index}`))
}

test('without a sandbox, commands are refused with the remedy, and search still works', async () => {
  vi.mocked(bestSandbox).mockResolvedValue(undefined)
  const { shell, call, checkpoints } = await workbench({ a: 'needle' })
  expect(await shell('touch b')).toEqual(failure('--access machine'))
  expect([(await call('search')).text, checkpoints]).toEqual(['a', []])
})

for (const sandbox of [bubblewrap, landlock, seatbelt]) {
  const { mechanism, level } = sandbox.confinement
  const full = test.runIf(level === 'full')

  describe.runIf(await firstThatWorks([sandbox]))(`under ${mechanism}`, () => {
    beforeEach(() => void vi.mocked(bestSandbox).mockResolvedValue(sandbox))

    test('a command writes to the project and its own folders, and nowhere else', async () => {
      const outside = temporaryFolder({ kept: 'kept' })
      const { shell, at, home, user, folder } = await workbench()
      fs.symlinkSync(outside, at('link'))
      const allowed = [
        'mkdir -p a/b && touch a/b/c',
        'touch "$TMPDIR/a"',
        'mkdir -p "$npm_config_cache"',
        'echo > /dev/stderr',
      ]
      const refused = [
        'touch link/a',
        `ln '${outside}/kept' hard`,
        `rm '${outside}/kept'`,
        'touch ~/a',
        `touch '${home}/a'`,
        'touch "$TMPDIR/../outputs/a"',
      ]
      expect(await succeeding(shell, [...allowed, ...refused])).toEqual(allowed)
      expect([outside, user, folder].map((one) => fs.readdirSync(one))).toEqual([['kept'], [], ['a', 'link']])
      expect((await shell('ls "$TMPDIR"')).text).toBe('a')
    })

    test('a command reads neither credentials nor the data folder', async () => {
      const secrets = [
        '.ssh/id',
        '.aws/credentials',
        '.gnupg/key',
        '.netrc',
        '.git-credentials',
        '.config/gh/hosts.yml',
        '.docker/config.json',
        '.kube/config',
        '.local/share/keyrings/login',
        '.mozilla/cookies',
        '.codex/auth.json',
      ]
      const user = temporaryFolder(
        Object.fromEntries([...secrets, 'notes', '.config/editor/settings'].map((name) => [name, 'text'])),
      )
      fs.symlinkSync('.ssh', `${user}/shortcut`)
      const { shell, home } = await workbench(
        {},
        { user, home: temporaryFolder({ token: 'text', 'spaces/p2/tmp/a': 'text' }) },
      )
      const allowed = ['~/notes', '~/.config/editor/settings'].map((file) => `grep text ${file}`)
      const refused = [
        ...secrets.map((name) => `~/${name}`),
        '~/shortcut/id',
        `'${home}/token'`,
        `'${home}/spaces/p2/tmp/a'`,
      ]
      expect(await succeeding(shell, [...allowed, ...refused.map((file) => `grep text ${file}`)])).toEqual(allowed)
    })

    test('a command sees no key, in its own environment or in that of another process', async () => {
      setVariable('TROUPE_API_KEY', 'key-4417')
      const owner = spawn('sleep', ['60'])
      onTestFinished(() => void owner.kill())
      const { shell } = await workbench()
      const { text } = await shell(`env; cat /proc/${owner.pid}/environ; ps eww ${owner.pid}`)
      expect(text).toContain('PATH=')
      expect(text).not.toContain('key-4417')
    })

    test('the default workspace is open although the data folder around it is not', async () => {
      const home = temporaryFolder({ token: 'text', 'workspace/a': 'text' })
      const { shell, call } = await workbench({}, { home, folder: `${home}/workspace` })
      expect(await succeeding(shell, ['cp a b', 'cat ../token', 'touch ../c'])).toEqual(['cp a b'])
      expect((await call('search', { pattern: 'text' })).text).toBe('a:1:text\nb:1:text')
    })

    test('a home folder that is the project keeps its credentials and data hidden', async () => {
      const user = temporaryFolder({ '.ssh/id': 'text', 'share/data/token': 'text', 'work/a': '' })
      const { shell } = await workbench({}, { user, folder: user, home: `${user}/share/data` })
      const commands = [
        'touch work/b',
        'cat .ssh/id',
        'touch .ssh/authorized_keys',
        'cat share/data/token',
        'mv share moved',
        'mv .ssh moved',
      ]
      expect(await succeeding(shell, commands)).toEqual(['touch work/b'])
    })

    test('git commits in a repository and in a linked work tree', async () => {
      const [main, linked] = [repository(), `${temporaryFolder()}/linked`]
      git(main, 'worktree', 'add', linked)
      for (const folder of [main, linked]) {
        const { shell } = await workbench({}, { folder })
        expect(await shell(commit)).toMatchObject({ status: 'completed' })
        expect(git(folder, 'log', '--format=%s')).toBe('second\nfirst\n')
      }
    })

    test('a planted .git file does not open another repository to writing', async () => {
      const other = repository()
      const { shell } = await workbench({ '.git': `gitdir: ${other}/.git\n` })
      await shell(`mkdir -p '${other}/.git/refs'; touch '${other}/.git/refs/planted'`)
      expect(fs.existsSync(`${other}/.git/refs/planted`)).toBe(false)
    })

    test('git init works, and what a new repository would run is set aside', async () => {
      const { shell, folder, at } = await workbench()
      expect(await shell(`git init -q -b main && git remote add origin ../x && ${commit}`)).toEqual({
        status: 'completed',
        text: '[No output]',
      })
      expect(git(folder, 'remote')).toBe('origin\n')
      const { text } = await shell(
        'git init -q -b main sub && cd sub && git config core.fsmonitor ./run && touch .git/hooks/pre-commit',
      )
      expect(text).toMatch(/hooks would later run[\s\S]*config would later run/)
      expect(git(at('sub'), 'config', '--local', '--list')).not.toContain('fsmonitor')
      expect(fs.existsSync(at('sub/.git/hooks/pre-commit'))).toBe(false)
    })

    test('a redirection of Git to other hooks and config does not outlast the command', async () => {
      const { shell, folder } = await workbench({}, { folder: repository() })
      await shell('cp -R .git other; echo ../other > .git/commondir')
      expect(git(folder, 'rev-parse', '--git-common-dir')).toBe('.git\n')
    })

    full('hooks and config cannot be changed, made or swapped, in nested repositories either', async () => {
      const folder = repository({ 'scripts/hooks/pre-push': '' })
      git(folder, 'config', 'core.hooksPath', 'scripts/hooks')
      git(folder, 'init', 'nested/one')
      git(folder, 'init', '--separate-git-dir', `${folder}/store`, 'separate')
      const { shell } = await workbench({}, { folder })
      const commands = [
        'mkdir -p .git/hooks && touch .git/hooks/pre-commit',
        'git config core.pager x',
        'echo >> .git/config',
        'mv .git old',
        'mv .git/hooks .git/old',
        'echo >> scripts/hooks/pre-push',
        'mv scripts old',
        'touch nested/one/.git/hooks/a',
        'mv nested old',
        'echo > separate/.git',
        'rm separate/.git',
        'echo >> store/config',
      ]
      expect(await succeeding(shell, commands)).toEqual([])
    })

    full('hooks behind a link are guarded, and the link is put back', async () => {
      const { shell, at } = await workbench({}, { folder: repository({ 'hooks/pre-commit': '' }) })
      fs.symlinkSync('../hooks', at('.git/hooks'))
      expect(await succeeding(shell, ['echo >> hooks/pre-commit'])).toEqual([])
      await shell('rm .git/hooks; mkdir .git/hooks')
      expect(fs.readlinkSync(at('.git/hooks'))).toBe('../hooks')
    })

    full("Troupe's own code cannot be changed even when it is the project", async () => {
      const folder = temporaryFolder({ 'dist/a': '', 'shell/launcher/a': '', 'node_modules/a': '' })
      const { shell } = await workbench({}, { folder, installation: folder })
      const commands = [
        'touch shell/b',
        'touch dist/b',
        'echo > shell/launcher/a',
        'rm node_modules/a',
        'mv shell old',
        'mv dist old',
      ]
      expect(await succeeding(shell, commands)).toEqual(['touch shell/b'])
    })

    full("another program's socket cannot be reached", async () => {
      const socket = `${temporaryFolder()}/agent`
      const server = net.createServer((connection) => connection.end())
      await once(server.listen(socket), 'listening')
      onTestFinished(() => void server.close())
      const connect = `'${process.execPath}' -e 'net.connect(process.argv[1])' '${socket}'`
      const { shell, host } = await workbench()
      expect(await succeeding(shell, [`'${process.execPath}' -v`, connect])).toEqual([`'${process.execPath}' -v`])
      host.project.access = 'machine'
      expect(await succeeding(shell, [connect])).toEqual([connect])
    })

    test('background children neither hang the call nor outlive its checkpoint', async () => {
      const { command, gone } = longSleep()
      const checkpointed = async (_, work) => ({ ...(await work()), gone: gone() })
      const { shell } = await workbench({}, { checkpointed })
      expect(await shell(`${command} & (setsid ${command} &) 2>&-; echo done`)).toEqual({
        status: 'completed',
        text: 'done',
        gone: true,
      })
    })

    test('cancelling ends a tree that ignores SIGTERM, and keeps the output so far', async () => {
      const { command, started, gone } = longSleep()
      const { shell, scope, progress } = await workbench()
      const outcome = shell(`trap '' TERM; echo begun; ${command} & wait`)
      await eventually(() => expect([started(), progress]).toEqual([true, ['begun\n']]))
      scope.cancel('cancelled')
      expect([await outcome, gone()]).toEqual([{ status: 'cancelled', text: 'begun\nIt was cancelled.' }, true])
    })
  })
}

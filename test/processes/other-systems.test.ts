import { expect, test } from 'vitest'
import { firstThatWorks } from '../../actors/processes/confinement.ts'
import { restrictedToken } from '../../actors/processes/restricted-token.ts'
import { seatbeltLine } from '../../actors/processes/seatbelt.ts'
import { shellLine } from '../../actors/processes/shell-line.ts'

const folder = '/Users/a/my ") (allow default'
const space = {
  folder,
  confined: true,
  temporary: '/data/tmp',
  rules: [
    { path: `${folder}/.git/hooks`, right: 'guarded' },
    { path: folder, right: 'write' },
    { path: '/data/tmp', right: 'write' },
    { path: '/data', right: 'hidden' },
  ],
}

test("Seatbelt's profile puts the narrower rule later, pins .git and holds no path", () => {
  const [program, , profile, ...rest] = seatbeltLine(space, ['/bin/bash', '-c', 'true'])
  expect([program, ...rest.slice(-4)]).toEqual(['/usr/bin/sandbox-exec', '--', '/bin/bash', '-c', 'true'])
  expect(profile).not.toContain('/Users')
  const filled = profile.replace(/\(param "(P\d+)"\)/g, (_, name) =>
    rest.find((word) => word.startsWith(`${name}=`)).slice(name.length + 1),
  )
  const places = [
    '(deny file-write* appleevent-send',
    '(deny file-read* file-write* (subpath /data))',
    '(allow file-read* file-write* (subpath /data/tmp))',
    `(allow file-read* file-write* (subpath ${folder}))`,
    `(deny file-write* (subpath ${folder}/.git/hooks))`,
    `(deny file-write-unlink (literal ${folder}/.git))`,
    '(allow file-read-metadata (literal /data))',
  ].map((clause) => filled.indexOf(clause))
  expect(places).not.toContain(-1)
  expect(places).toEqual(places.toSorted((one, other) => one - other))
})

test('on Windows the runner gets the folders as arguments, and PowerShell gets the script unquoted', () => {
  const script = 'echo "a b" & 你好'
  const [, runner, ...rest] = restrictedToken.confine(space, shellLine(script, 'win32'))
  expect(runner).toMatch(/dsh-sandbox-windows-acl.lib.runner\.js$/)
  expect(rest.slice(0, 7)).toEqual(['--workspace', folder, '--temp', '/data/tmp', '--mode', 'workspace-write', '--'])
  expect(rest[7]).toMatch(/powershell\.exe$/)
  expect(Buffer.from(rest.at(-1), 'base64').toString('utf16le').split('\n')).toContain(script)
})

test('a sandbox that is missing or cannot run a command is passed over', async () => {
  const [missing, working] = [{ confine: () => ['/absent/sandbox'] }, { confine: (_, command) => command }]
  expect(await firstThatWorks([missing, working])).toBe(working)
  expect(await firstThatWorks([missing])).toBeUndefined()
})

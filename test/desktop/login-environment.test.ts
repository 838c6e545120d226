import { describe, expect, test } from 'vitest'
import { loginEnvironment } from '../../shell/desktop/login-environment.ts'
import { temporaryFolder } from '../support/folders.ts'

const withProfile = (profile) => ({ SHELL: '/bin/sh', HOME: temporaryFolder({ '.profile': profile }) })

describe.skipIf(process.platform === 'win32')('started from the desktop', () => {
  test("the app gets the variables of the user's profile, whatever else that prints", () => {
    const env = withProfile('echo "{welcome}"; export PATH="/my tools:$PATH" NOTE="一\n二"')
    expect(loginEnvironment(process.execPath, env, 20_000)).toMatchObject({
      PATH: expect.stringMatching(/^\/my tools:/),
      NOTE: '一\n二',
    })
  })

  test('a profile that hangs or exits, or a shell that is missing, changes nothing', () => {
    expect(loginEnvironment(process.execPath, withProfile('while :; do :; done'), 200)).toEqual({})
    expect(loginEnvironment(process.execPath, withProfile('exit 1'))).toEqual({})
    expect(loginEnvironment(process.execPath, { SHELL: '/no/such/shell' })).toEqual({})
  })
})

test('started from a terminal, the app keeps the variables that it was given', () => {
  expect(loginEnvironment(process.execPath, { ...withProfile('export A=1'), TERM: 'xterm' })).toEqual({})
})

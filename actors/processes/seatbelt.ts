import { ancestorsOf } from './paths.ts'
import type { CommandLine, Sandbox } from './sandbox.ts'
import { type Right, rightTo, type Space } from './space.ts'

/** The services that would hand out secrets, or start a program outside the sandbox. */
const services = [
  'com.apple.SecurityServer',
  'com.apple.securityd.xpc',
  'com.apple.secd',
  'com.apple.coreservices.launchservicesd',
  'com.apple.coreservices.appleevents',
  'com.apple.lsd.open',
  'com.apple.pasteboard.1',
]

const baseProfile = [
  '(version 1)',
  '(allow default)',
  '(deny file-write* appleevent-send job-creation lsopen)',
  '(allow file-write* (literal "/dev/null" "/dev/zero" "/dev/ptmx" "/dev/dtracehelper") (subpath "/dev/fd"))',
  '(deny signal process-info*)',
  '(allow signal process-info* (target same-sandbox))',
  '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  `(deny mach-lookup ${services.map((name) => `(global-name "${name}")`).join(' ')})`,
  '(deny network-outbound (remote unix-socket))',
  '(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))',
]

const clauses: Record<Right, (place: string) => string> = {
  write: (place) => `(allow file-read* file-write* ${place}) (allow network-outbound (remote unix-socket ${place}))`,
  read: (place) => `(allow file-read* ${place}) (deny file-write* ${place})`,
  guarded: (place) => `(deny file-write* ${place})`,
  hidden: (place) => `(deny file-read* file-write* ${place}) (deny network-outbound (remote unix-socket ${place}))`,
}

/** The last clause that matches wins. Paths travel as parameters, so none is ever read as part of the profile. */
export function seatbeltLine(space: Space, command: CommandLine): CommandLine {
  const paths: string[] = []
  const parameter = (file: string): string => `(param "P${paths.push(file) - 1}")`
  const rules = space.rules.toSorted((one, other) => one.path.length - other.path.length)
  const above = (closed: boolean): string[] => [
    ...new Set(rules.flatMap(({ path, right }) => ((right !== 'write') === closed ? [...ancestorsOf(path)] : []))),
  ]
  const pinned = above(true).filter((folder) => rightTo(space, folder) === 'write')
  const passedThrough = above(false).filter((folder) => rightTo(space, folder) === 'hidden')
  const profile = [
    ...baseProfile,
    ...rules.map(({ path, right }) => clauses[right](`(subpath ${parameter(path)})`)),
    ...pinned.map((folder) => `(deny file-write-unlink (literal ${parameter(folder)}))`),
    ...passedThrough.map((folder) => `(allow file-read-metadata (literal ${parameter(folder)}))`),
  ]
  const definitions = paths.flatMap((file, index) => ['-D', `P${index}=${file}`])
  return ['/usr/bin/sandbox-exec', '-p', profile.join('\n'), ...definitions, '--', ...command]
}

export const seatbelt: Sandbox = {
  confinement: { level: 'full', mechanism: 'seatbelt', gaps: [] },
  confine: seatbeltLine,
}

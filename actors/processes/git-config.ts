import { settingsText } from './paths.ts'

export interface GitSetting {
  /** `section.name` in lower case, without any subsection. */
  key: string
  value: string
  /** The setting as it was written, under its section's header. */
  text: string
}

const header = /^\s*\[([\w-]+)(?:\.[\w.-]+|\s+"(?:[^"\\]|\\.)*")?\]/
const assignment = /^\s*([\w-]+)\s*=\s*("[^"]*"|[^#;]*)/

/** The settings of one Git config file, without running Git on a file that a command may have written. */
export function gitSettings(file: string): GitSetting[] {
  let section = ['', '']
  return settingsText(file)
    .split(/\r?\n/)
    .flatMap((line) => {
      const opening = header.exec(line)
      section = opening ?? section
      const rest = line.slice(opening?.[0].length)
      const [, name, value = ''] = assignment.exec(rest) ?? []
      if (!name) return []
      const key = `${section[1]}.${name}`.toLowerCase()
      return { key, value: value.trim().replace(/^"(.*)"$/, '$1'), text: `${section[0]}\n${rest}\n` }
    })
}

const harmlessKeys = new Set(
  Object.entries({
    core: `repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks autocrlf worktree
      sparsecheckout sparsecheckoutcone`,
    extensions: 'objectformat refstorage partialclone',
    user: 'name email',
    remote: 'url fetch mirror tagopt promisor partialclonefilter',
    branch: 'remote merge rebase',
    submodule: 'active url',
    lfs: 'repositoryformatversion',
  }).flatMap(([section, names]) => names.split(/\s+/).map((name) => `${section}.${name}`)),
)

/** Whether it is among what `git init` and `git clone` write, none of which names a program. */
export function isHarmless({ key, value, text }: GitSetting): boolean {
  return harmlessKeys.has(key) && !value.includes('::') && !/[\\\r]/.test(text)
}

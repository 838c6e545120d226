import path from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { ancestorsOf } from '../processes/paths.ts'
import { type BytePath, childOf, readable } from './byte-path.ts'
import { bytesOf, statsOf } from './disk.ts'
import { type Tracked, trackedIn } from './git-index.ts'
import { hashOf } from './store.ts'

const maxRuleFileBytes = 1_000_000
const ruleNames = ['.git', '.gitignore']

/** The patterns of one folder's rule files. They are compiled on first use, which most scans never come to. */
interface Level {
  folder: BytePath
  matcher(): Ignore
}

function createLevel(folder: BytePath, patterns: () => (string | Ignore)[]): Level {
  let compiled: Ignore | undefined
  const empty = (): Ignore => ignore({ ignoreCase: false, allowRelativePaths: true })
  return { folder, matcher: () => (compiled ??= patterns().reduce<Ignore>((all, more) => all.add(more), empty())) }
}

function relativeTo({ folder }: Level, file: BytePath): string {
  return readable(file.slice(childOf(folder, '').length)).replaceAll(path.sep, '/')
}

/**
 * The library ignores all that is in a folder that its patterns match. Git does not if a deeper file has taken the
 * folder back in, so a level is told of each such folder that the scan enters.
 */
function admit(level: Level, folder: BytePath): Level {
  let admitting: Ignore | undefined
  const compile = (): Ignore => {
    const relative = relativeTo(level, folder)
    if (!level.matcher().ignores(`${relative}/`)) return level.matcher()
    const atThatDepth = `!${'/*'.repeat(relative.split('/').length)}/`
    return createLevel(level.folder, () => [level.matcher(), atThatDepth]).matcher()
  }
  return { folder: level.folder, matcher: () => (admitting ??= compile()) }
}

/** The rules of Git that hold in one folder. */
export class IgnoreRules {
  /** Equal for equal rules. */
  readonly fingerprint: string
  /** Deepest first, which is their order of precedence. */
  readonly #levels: Level[]
  readonly #tracked: Tracked | undefined
  /** The folder is ignored, and was entered only for the tracked files in it. */
  readonly #isSealed: () => boolean

  private constructor(fingerprint = 'none', levels: Level[] = [], tracked?: Tracked, isSealed = () => false) {
    this.fingerprint = fingerprint
    this.#levels = levels
    this.#tracked = tracked
    this.#isSealed = isSealed
  }

  /** The rules that reach a project from a repository round it, unless they ignore the project itself. */
  static above(project: BytePath): IgnoreRules {
    const folders = [project, ...ancestorsOf(project)]
    const top = folders.findIndex((folder) => statsOf(childOf(folder, '.git')))
    const rules = folders
      .slice(1, top + 1)
      .reduceRight(
        (outer, folder, index) => outer.enter(folder, index === top - 1 ? ruleNames : ['.gitignore']),
        new IgnoreRules(),
      )
    return rules.#matches(project, true) ? new IgnoreRules() : rules
  }

  /** The rules in a folder directly below this one, which holds these names. */
  enter(folder: BytePath, names: string[]): IgnoreRules {
    const outer = this.#levels.map((level) => admit(level, folder))
    let sealed: boolean | undefined
    const isSealed = (): boolean => (sealed ??= this.#tracked?.has(folder) === true && this.#matches(folder, true))
    const texts = [['.git', 'info', 'exclude'], ['.gitignore']]
      .filter(([name]) => names.includes(name as string))
      .map((parts) => bytesOf(childOf(folder, path.join(...parts)), maxRuleFileBytes)?.toString() ?? '')
    if (texts.length === 0) return new IgnoreRules(this.fingerprint, outer, this.#tracked, isSealed)
    const tracked = names.includes('.git') ? trackedIn(folder) : this.#tracked
    const fingerprint = hashOf(JSON.stringify([this.fingerprint, folder, texts, tracked?.fingerprint]))
    return new IgnoreRules(fingerprint, [createLevel(folder, () => texts), ...outer], tracked, isSealed)
  }

  ignores(file: BytePath, isFolder: boolean): boolean {
    return this.#matches(file, isFolder) && !this.#tracked?.has(file)
  }

  #matches(file: BytePath, isFolder: boolean): boolean {
    if (this.#isSealed()) return true
    for (const level of this.#levels) {
      const { ignored, unignored } = level.matcher().test(relativeTo(level, file) + (isFolder ? '/' : ''))
      if (ignored || unignored) return ignored
    }
    return false
  }
}

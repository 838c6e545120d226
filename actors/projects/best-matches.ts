import { setImmediate } from 'node:timers/promises'

const mostMatches = 20
/** So many paths are weighed before the thread is left to others. */
const pathsAtOnce = 2000

interface Match {
  file: string
  rank: number
}

/** The allowed paths that best match a query, whatever its case. Of equal matches, the shallowest and shortest lead. */
export async function bestMatches(
  files: string[],
  query: string,
  isAllowed: (file: string) => boolean,
): Promise<string[]> {
  const wanted = query.toLowerCase().replaceAll('\\', '/').replace(/^\.\//, '')
  const best: Match[] = []
  for (const [index, file] of files.entries()) {
    if (index % pathsAtOnce === pathsAtOnce - 1) await setImmediate()
    const rank = rankOf(file.toLowerCase(), wanted)
    if (rank === undefined) continue
    const worst = best[mostMatches - 1]
    if ((worst && compare({ file, rank }, worst) > 0) || !isAllowed(file)) continue
    best.push({ file, rank })
    best.sort(compare).splice(mostMatches)
  }
  return best.map(({ file }) => file)
}

function rankOf(file: string, wanted: string): number | undefined {
  if (!holdsInOrder(file, wanted)) return undefined
  const name = file.slice(file.lastIndexOf('/') + 1)
  if (file === wanted || name === wanted) return 0
  if (name.startsWith(wanted)) return 1
  if (file.startsWith(wanted)) return 2
  if (name.includes(wanted)) return 3
  if (file.includes(wanted)) return 4
  return holdsInOrder(name, wanted) ? 5 : 6
}

function holdsInOrder(text: string, characters: string): boolean {
  let from = 0
  for (const character of characters) {
    from = text.indexOf(character, from) + 1
    if (from === 0) return false
  }
  return true
}

const depthOf = (file: string): number => file.split('/').length

function compare(one: Match, other: Match): number {
  return (
    one.rank - other.rank ||
    depthOf(one.file) - depthOf(other.file) ||
    one.file.length - other.file.length ||
    (one.file < other.file ? -1 : 1)
  )
}

import path from 'node:path'
import { Fault } from '../../contracts/fault.ts'
import type { Attachment } from '../../contracts/turn.ts'
import { entryAt, isWithin } from '../processes/paths.ts'
import { type Space, type SpaceOwner, spaceOf } from '../processes/space.ts'
import { locate, readBytes, withFile } from '../tools/open-file.ts'
import { textOf } from './text-of.ts'

const mostMentions = 100
/** Past these, for one file and for all of a prompt's, a file is named for the model to read. */
const mostBytesOfOne = 100_000
const mostBytesOfAll = 200_000

/** An `@` that does not go on from a word, as that of an e-mail address does. */
const mention = /(?<![\w@./\\+-])@(?:"([^"\n\0]{1,1024})"|((?:[^\s"\0@]|(?<=[\w./\\+-])@){1,1024}))/g

/** The files and folders of the project that a prompt names with `@`. Whatever names none is passed over. */
export async function mentionedFiles(prompt: string, owner: SpaceOwner): Promise<Attachment[]> {
  const space = spaceOf(owner)
  const files: Attachment[] = []
  let room = mostBytesOfAll
  for (const file of new Set(mentionsIn(prompt).flatMap((readings) => firstInProject(space, readings) ?? []))) {
    const content = await contentOf(file, Math.min(room, mostBytesOfOne))
    if (!content) continue
    room -= Buffer.byteLength(content.text)
    files.push({ name: path.relative(space.folder, file).replaceAll(path.sep, '/'), ...content, mentioned: true })
  }
  return files
}

/** Each mention as the paths that it may mean, the longest first. */
function mentionsIn(prompt: string): string[][] {
  const found = new Map<string, string[]>()
  for (const [whole, quoted, bare = ''] of prompt.matchAll(mention)) {
    if (found.size === mostMentions) break
    if (!found.has(whole)) found.set(whole, quoted ? [quoted] : readingsOf(bare))
  }
  return [...found.values()]
}

/** Prose runs on after a path: in English with punctuation, and in Chinese with words too. */
function readingsOf(word: string): string[] {
  const [clause = ''] = word.split(/[，。、；：！？）」』”]/)
  const throughExtension = word.match(/^.*?\.\w+(?![\w/-]|\.\w)/)?.[0]
  return [...new Set([word, clause.replace(/[.,;:!?)\]}'`*]+$/, ''), throughExtension ?? word])]
}

function firstInProject(space: Space, readings: string[]): string | undefined {
  // What is plainly elsewhere is not looked up, since on Windows that can reach another machine.
  for (const reading of readings.filter((one) => isWithin(space.folder, path.resolve(space.folder, one)))) {
    try {
      const file = locate(space, reading)
      if (file !== space.folder && isWithin(space.folder, file) && entryAt(file)) return file
    } catch {
      // It is hidden, or no path at all, and so stays plain text.
    }
  }
  return undefined
}

async function contentOf(file: string, room: number): Promise<Pick<Attachment, 'text' | 'omitted'> | undefined> {
  if (entryAt(file)?.isDirectory()) return { text: '', omitted: 'folder' }
  try {
    const bytes = await withFile(file, (descriptor, { size }) =>
      size > room ? undefined : readBytes(descriptor, 0, size),
    )
    if (!bytes) return { text: '', omitted: 'large' }
    const text = await textOf(bytes)
    return text === undefined ? { text: '', omitted: 'binary' } : { text }
  } catch (error) {
    if (error instanceof Fault) return undefined
    throw error
  }
}

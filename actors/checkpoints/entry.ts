import type { UndoReport } from '../../contracts/checkpoint.ts'
import type { BytePath } from './byte-path.ts'

/** The SHA-256 by which the store knows some bytes. */
export type Hash = string

/** What tells, without reading a file, that it is still the same. */
export type Stamp = [inode: number, size: number, modifiedAt: number, changedAt: number]

/** What is at a path. Where there is nothing, there is no entry. */
export type Entry =
  /** A `racy` file was read so soon after a write that another write might leave its stamp the same. */
  | { kind: 'file'; mode: number; hash: Hash; stamp: Stamp; racy?: true }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number; tree?: Hash }
  | { kind: 'unsaved'; reason: 'too_large' | 'unknown'; stamp: Stamp }
  /** A `.git` folder. It has no `tree` if it was too large to save, and no `identity` if it is only remains. */
  | { kind: 'repository'; mode: number; identity: string | undefined; tree?: Hash }
  | { kind: 'ignored'; isFolder: boolean }

/**
 * One folder's entries by name. `rules` identifies the ignore rules that all of them were judged by or, in a folder of
 * loose Git objects, the state of that folder.
 */
export interface Tree {
  rules: string
  entries: Map<string, Entry>
}

export type Reason = UndoReport['left'][number]['reason']

export interface Change {
  path: BytePath
  before?: Entry | undefined
  after?: Entry | undefined
  /** Why it must not be taken back. */
  leave?: Reason | undefined
  /** The steps that take back a change to a repository, once they are planned. */
  parts?: Change[]
  /** The lost repository that this is, or is in, under another name. */
  movedFrom?: BytePath | undefined
}

export function treeOf(entry: Entry | undefined): Hash | undefined {
  return entry && 'tree' in entry ? entry.tree : undefined
}

export function isRepositoryChange({ before, after }: Change): boolean {
  return before?.kind === 'repository' || after?.kind === 'repository'
}

/** The remains of a repository count as nothing. */
export function isPresent(entry: Entry | undefined): boolean {
  return entry?.kind === 'repository' ? entry.identity !== undefined : entry !== undefined
}

/** Whether the two are alike in all that an undo restores. What a folder holds does not count. */
export function same(one: Entry | undefined, other: Entry | undefined): boolean {
  switch (one?.kind) {
    case 'file':
      return other?.kind === 'file' && one.hash === other.hash && one.mode === other.mode
    case 'link':
      return other?.kind === 'link' && one.target === other.target
    case 'folder':
      return other?.kind === 'folder' && one.mode === other.mode
    case 'repository':
      return other?.kind === 'repository' && one.tree === other.tree && one.identity === other.identity
    case 'unsaved':
      return other?.kind === 'unsaved' && one.stamp.join() === other.stamp.join()
    default:
      return one?.kind === other?.kind
  }
}

/** The contents that the store must hold for these changes to be taken back and made again. */
export function contentsOf(changes: Change[]): Hash[] {
  return changes
    .flatMap((change) => change.parts ?? change)
    .flatMap(({ before, after }) => [before, after])
    .flatMap((end) => (end?.kind === 'file' ? end.hash : []))
}

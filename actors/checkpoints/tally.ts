import path from 'node:path'
import { checkpointFault } from '../../contracts/checkpoint.ts'
import { type BytePath, readable } from './byte-path.ts'
import { gigabyte, type Limits } from './limits.ts'

interface Weight {
  files: number
  bytes: number
}

/** Weighs a project as it is listed, and refuses it as soon as it passes a limit. */
export class Tally {
  readonly #limits: Limits
  readonly #total: Weight = { files: 0, bytes: 0 }
  /** The total at the start of each entry at the top of the project. */
  readonly #starts: (Weight & { file: BytePath })[] = []

  constructor(limits: Limits) {
    this.#limits = limits
  }

  add(file: BytePath, size: number, isAtTop: boolean): void {
    const { fileBytes, projectFiles, projectBytes } = this.#limits
    if (isAtTop) this.#starts.push({ file, ...this.#total })
    this.#total.files += 1
    this.#total.bytes += size > fileBytes ? 0 : size
    if (this.#total.files > projectFiles)
      throw checkpointFault('tooManyFiles', { limit: projectFiles, heaviest: this.#heaviest('files') })
    if (this.#total.bytes > projectBytes)
      throw checkpointFault('tooManyBytes', { limit: projectBytes / gigabyte, heaviest: this.#heaviest('bytes') })
  }

  #heaviest(measure: keyof Weight): string {
    const { file } = this.#starts
      .map((start, index) => ({ ...start, share: (this.#starts[index + 1] ?? this.#total)[measure] - start[measure] }))
      .reduce((most, next) => (next.share > most.share ? next : most))
    return readable(path.basename(file))
  }
}

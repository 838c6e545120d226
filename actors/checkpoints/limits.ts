export const gigabyte = 1_000_000_000
export const dayMs = 86_400_000

export const limits = {
  /** A larger file is not saved. */
  fileBytes: 100_000_000,
  /** Past either of these, a project is too large for commands to run in. */
  projectFiles: 500_000,
  projectBytes: 5 * gigabyte,
  /** What a project's `.git` folders may hold together. One that does not fit is not saved. */
  repositoryFiles: 50_000,
  repositoryBytes: gigabyte,
  /** How long a turn can be undone. */
  days: 30,
  /** What a project's turns may keep beyond its present contents. */
  historyBytes: 2 * gigabyte,
}

export type Limits = typeof limits

import type { BytePath } from './byte-path.ts'
import type { Ledger } from './ledger.ts'
import type { Limits } from './limits.ts'
import type { Pace } from './pace.ts'
import type { Store } from './store.ts'

/** What one job on one project's checkpoints works with. */
export interface Job {
  ledger: Ledger
  store: Store
  /** The data folder, which is never part of a checkpoint. */
  home: BytePath
  limits: Limits
  pace: Pace
}

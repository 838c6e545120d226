import type { Clock } from '../../../supervisor/clock.ts'
import type { Database } from '../../database/database.ts'
import { History } from './history.ts'
import { Journal } from './journal.ts'
import { Queue } from './queue.ts'
import { Records } from './records.ts'
import { Transcript } from './transcript.ts'

/** All that is stored of one conversation. */
export interface Store {
  database: Database
  records: Records
  queue: Queue
  journal: Journal
  transcript: Transcript
  readHistory(): History
}

export function openStore(database: Database, conversationId: string, clock: Clock): Store {
  return {
    database,
    records: new Records(database),
    queue: new Queue(database, conversationId),
    journal: new Journal(database, conversationId, clock),
    transcript: new Transcript(database, conversationId),
    readHistory: () => new History(database, conversationId),
  }
}

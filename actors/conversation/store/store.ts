import type { Clock } from '../../../supervisor/clock.ts'
import type { Database } from '../../database/database.ts'
import { Gauge } from './gauge.ts'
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
  gauge: Gauge
  transcript: Transcript
  readHistory(): History
}

export function openStore(
  database: Database,
  conversationId: string,
  clock: Clock,
  onMeterChange = (): void => {},
): Store {
  const gauge = new Gauge(database, conversationId, onMeterChange)
  return {
    database,
    records: new Records(database),
    queue: new Queue(database, conversationId),
    journal: new Journal(database, conversationId, clock, gauge),
    gauge,
    transcript: new Transcript(database, conversationId),
    readHistory: () => new History(database, conversationId),
  }
}

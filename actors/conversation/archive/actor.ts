import { archive } from '../../../contracts/archive.ts'
import { defineActor } from '../../../supervisor/actor.ts'
import type { Context } from '../../services.ts'
import { indexPath } from './index-file.ts'
import { Search } from './search.ts'
import { Source } from './source.ts'
import { readQuery } from './terms.ts'
import { usageReport } from './usage-report.ts'

export default defineActor(archive, ({ services, signal, clock, ask }: Context) => {
  const database = services.database(signal)
  const search = new Search(new Source(database), indexPath(services.home), signal)
  return {
    handlers: {
      search({ query: text, limit = 30 }) {
        const query = readQuery(text)
        if (query.runs.length > 0) return search.find(query, limit)
        // If this fails, the next search meets the same fault, and reports it.
        search.catchUp().catch(() => {})
        return []
      },
      tidy: () => search.tidy(),
      export: async ({ conversationId, format }) =>
        (await import('./export-conversation.ts')).exportConversation(ask, conversationId, format),
      usage: ({ days, by }) => usageReport(database, clock.now(), days, by),
    },
  }
})

import type { Command } from '@commander-js/extra-typings'
import type { SearchHit } from '../../../contracts/archive.ts'
import { answer } from '../answer.ts'
import { count, jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { oneLine, out } from '../terminal.ts'
import { addExport } from './export.ts'

export function addSearch(program: Command, session: Session): void {
  program
    .command('search')
    .description('find words in the titles, prompts and replies of all conversations')
    .argument('<query...>', 'words that must all be there; the start of a word is enough')
    .option('--limit <n>', 'default 30, at most 200', count)
    .addOption(jsonOption())
    .action(async (words, { limit, ...options }) =>
      answer(options, await session.call('archive.search', { query: words.join(' '), limit }), describe),
    )
  addExport(program, session)
}

function describe(hits: SearchHit[]): void {
  if (hits.length === 0) return out.line('Nothing was found.')
  for (const [conversationId, group] of Map.groupBy(hits, (hit) => hit.conversationId)) {
    out.line(`${conversationId}  ${oneLine(group[0]?.title ?? '')}${group[0]?.archived ? ' (archived)' : ''}`)
    for (const { role, before, match, after } of group.filter((hit) => hit.role)) {
      out.write(`  ${role === 'user' ? 'prompt' : 'reply '}  `, 'dim')
      out.write(before)
      out.write(match, 'bold')
      out.write(`${after}\n`)
    }
  }
}

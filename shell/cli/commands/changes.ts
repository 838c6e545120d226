import type { Command } from '@commander-js/extra-typings'
import type { FileDiff, TurnChanges } from '../../../contracts/file-changes.ts'
import { answer } from '../answer.ts'
import { jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { out } from '../terminal.ts'

export function addChanges(program: Command, { call }: Session): void {
  program
    .command('changes')
    .description('list the files that the turns of a conversation changed')
    .argument('<id>', "the conversation's id")
    .option('--diff [turn]', 'show the lines that a turn changed; by default the last')
    .addOption(jsonOption())
    .action(async (conversationId, { diff, ...options }) => {
      const { projectId } = await call('conversation.show', { conversationId, turns: 1 })
      const turns = await call('checkpoint.list', { projectId, conversationId })
      if (!diff) return answer(options, turns, describeTurns)
      const turn = diff === true ? turns[0] : turns.find(({ turnId }) => turnId === diff)
      const paths = turn?.files.map(({ path }) => path) ?? []
      const diffs = turn ? await call('checkpoint.diff', { projectId, conversationId, turnId: turn.turnId, paths }) : []
      await answer(options, diffs, describeDiffs)
    })
}

function describeTurns(turns: TurnChanges[]): void {
  if (turns.length === 0) out.line('No file has been changed.')
  for (const { turnId, undone, files, more } of turns) {
    out.line(`turn ${turnId}${undone ? ' (undone)' : ''}`, 'bold')
    for (const { kind, path } of files) out.line(`  ${kind.padEnd(9)}${path}`)
    if (more > 0) out.line(`  and ${more} more`, 'dim')
  }
}

function describeDiffs(diffs: FileDiff[]): void {
  if (diffs.length === 0) out.line('That turn changed no file.')
  for (const { path, kind, hunks } of diffs) {
    out.line(
      `--- ${kind === 'added' ? '/dev/null' : `a/${path}`}\n+++ ${kind === 'deleted' ? '/dev/null' : `b/${path}`}`,
      'bold',
    )
    if (!hunks) out.line('It is not text, or is too large to compare.', 'dim')
    for (const { oldStart, oldLines, newStart, newLines, lines } of hunks ?? []) {
      out.line(`@@ -${oldLines && oldStart},${oldLines} +${newLines && newStart},${newLines} @@`, 'cyan')
      for (const line of lines)
        out.line(line, line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : undefined)
    }
  }
}

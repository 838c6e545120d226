import fs from 'node:fs'
import { type Command, Option } from '@commander-js/extra-typings'
import { asStorageFault } from '../../../actors/database/storage-fault.ts'
import { answer } from '../answer.ts'
import { id, jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { err, out } from '../terminal.ts'

export function addExport(program: Command, { call }: Session): void {
  program
    .command('export')
    .description('write out a conversation as Markdown or JSON')
    .argument('<id>', "the conversation's id", id)
    .addOption(
      new Option('--format <format>', 'default markdown, or json for a file that ends in .json').choices([
        'markdown',
        'json',
      ] as const),
    )
    .option('-o, --output <file>', 'write to this file instead of stdout')
    .option('--force', 'replace the file if it exists')
    .addOption(jsonOption())
    .action(async (conversationId, { format, output, force, ...options }) => {
      format ??= output?.toLowerCase().endsWith('.json') ? 'json' : 'markdown'
      const exported = await call('archive.export', { conversationId, format })
      if (output === undefined) return answer(options, exported, ({ text }) => out.write(text))
      await save(output, exported.text, force)
      await answer(options, { path: output }, () => err.line(`Wrote ${output}`))
    })
}

async function save(path: string, text: string, replace: true | undefined): Promise<void> {
  try {
    fs.writeFileSync(path, text, { flag: replace ? 'w' : 'wx' })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw asStorageFault(error, path)
    throw (await import('../../../contracts/archive.ts')).archiveFault('fileExists', { path })
  }
}

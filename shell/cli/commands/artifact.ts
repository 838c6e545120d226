import fs from 'node:fs'
import path from 'node:path'
import type { Command } from '@commander-js/extra-typings'
import { type Artifact, artifactFault } from '../../../contracts/artifact.ts'
import { answer } from '../answer.ts'
import { id, jsonOption } from '../arguments.ts'
import type { Session } from '../session.ts'
import { clip, oneLine, out } from '../terminal.ts'

export function addArtifact(program: Command, { call }: Session): void {
  const artifact = program.command('artifact').description('list, save and delete generated images')

  artifact
    .command('list', { isDefault: true })
    .description('list artifacts, the latest first')
    .option('--conversation <id>', 'of this conversation only', id)
    .addOption(jsonOption())
    .action(async (options) =>
      answer(options, await call('artifact.list', { conversationId: options.conversation }), describe),
    )

  artifact
    .command('save')
    .description('copy an artifact to a file')
    .argument('<id>', "the artifact's id")
    .argument('[path]', 'a file or a folder', '.')
    .option('--force', 'replace a file that exists')
    .addOption(jsonOption())
    .action(async (id, given, options) => {
      const { name, data } = await call('artifact.get', { id })
      const file = write(given, name, data, options.force)
      await answer(options, { path: file }, () => out.line(file))
    })

  artifact
    .command('delete')
    .description('delete an artifact and its file')
    .argument('<id>', "the artifact's id")
    .addOption(jsonOption())
    .action(async (id, options) => answer(options, await call('artifact.delete', { id })))
}

function write(given: string, name: string, data: string, force: boolean | undefined): string {
  let file = path.resolve(given)
  try {
    if (/[\\/]$/.test(given) || fs.statSync(file, { throwIfNoEntry: false })?.isDirectory())
      file = path.join(file, name)
    fs.writeFileSync(file, data, { encoding: 'base64', flag: force ? 'w' : 'wx' })
    return file
  } catch (error) {
    const { code: reason = '' } = error as NodeJS.ErrnoException
    throw artifactFault(reason === 'EEXIST' ? 'exists' : 'unwritable', { path: file, reason })
  }
}

function describe(artifacts: Artifact[]): void {
  if (artifacts.length === 0) return out.line('No artifact yet.')
  const rows = artifacts.map(({ id, conversationId, bytes, prompt }) => [
    id,
    conversationId,
    `${Math.ceil(bytes / 1000)} kB`,
    clip(oneLine(prompt), 60),
  ])
  out.table(['ID', 'CONVERSATION', 'SIZE', 'PROMPT'], rows)
}

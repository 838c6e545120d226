import path from 'node:path'
import type { Command } from '@commander-js/extra-typings'
import { serverFault } from '../../../contracts/system.ts'
import { whenAborted } from '../../../supervisor/when-aborted.ts'
import { buildFolder } from '../../owner/threads.ts'
import type { Server } from '../../server/server.ts'
import { answer } from '../answer.ts'
import { jsonOption, port } from '../arguments.ts'
import { accessFromEnvironment } from '../environment.ts'
import type { Session } from '../session.ts'
import { err, out } from '../terminal.ts'

/** A browser keeps its settings by port, so the same one is used whenever it is free. */
const usualPort = 7687

export function addServe(program: Command, session: Session): void {
  program
    .command('open')
    .description('open the app in the browser (the default)')
    .addOption(jsonOption())
    .action(async (options) => {
      const { loginAddress } = await import('../../server/client.ts')
      const running = session.link.residentOwner()
      const address = running && (await loginAddress(running).catch(() => undefined))
      if (running && address) return openInBrowser(address, running, options)
      const server = await start(session)
      await openInBrowser(await loginAddress(server), server, options)
      await stay(session)
    })

  program
    .command('serve')
    .description('run without a window, and offer the app and its API on loopback')
    .option('--port <n>', `0 takes any free port; default ${usualPort} if it is free`, port)
    .addOption(jsonOption())
    .action(async (options) => {
      const server = await start(session, options.port)
      await announce(server, options)
      await stay(session)
    })
}

async function start({ link }: Session, wantedPort?: number): Promise<Server> {
  const { startServer } = await import('../../server/server.ts')
  const options = { call: link.pass, access: accessFromEnvironment(), page: path.join(buildFolder, 'ui') }
  const server = await startServer({ ...options, port: wantedPort ?? usualPort }).catch((error: unknown) => {
    if (wantedPort === undefined && serverFault.is(error, 'portTaken')) return startServer({ ...options, port: 0 })
    throw error
  })
  link.reside(server)
  return server
}

async function stay(session: Session): Promise<void> {
  await whenAborted(session.interrupted)
  await session.link.close()
}

function announce({ url, token }: Pick<Server, 'url' | 'token'>, options: { json?: true }): Promise<void> {
  return answer(options, { url, token }, () => out.line(`Troupe is at ${url}/#token=${token}`))
}

async function openInBrowser(
  address: string,
  server: Pick<Server, 'url' | 'token'>,
  options: { json?: true },
): Promise<void> {
  await announce(server, options)
  const { openBrowser } = await import('../open-browser.ts')
  if (!(await openBrowser(address))) err.line('No browser could be started; open that address in yours.', 'dim')
}

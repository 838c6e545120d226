import path from 'node:path'
import { type Command, Option } from '@commander-js/extra-typings'
import { serverFault } from '../../../contracts/system.ts'
import { unlessAborted, whenAborted } from '../../../supervisor/when-aborted.ts'
import { buildFolder } from '../../owner/threads.ts'
import type { Server } from '../../server/server.ts'
import { answer } from '../answer.ts'
import { jsonOption, port } from '../arguments.ts'
import { accessFromEnvironment } from '../environment.ts'
import type { Session } from '../session.ts'
import { err, out } from '../terminal.ts'

/** A browser keeps its settings by port, so the same one is used whenever it is free. */
const usualPort = 7687
/** The desktop app has its own, so that it keeps its settings while another Troupe runs. */
const framedPort = 7688

export function addServe(program: Command, session: Session): void {
  program
    .command('open')
    .description('open the desktop app or, without Electron, the browser (the default)')
    .option('--browser', 'use the browser even if Electron is installed; --json does too')
    .addOption(jsonOption())
    .action(async (options) => {
      if (!options.browser && !options.json && (await openDesktop(session))) return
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
    .addOption(new Option('--framed', 'serve the desktop app, until it closes stdin or dies').hideHelp())
    .addOption(jsonOption())
    .action(async (options) => {
      const server = await start(session, options.port, options.framed && framedPort)
      await announce(server, options)
      await stay(session, options.framed && new Promise((resolve) => process.stdin.on('close', resolve).resume()))
    })
}

async function start({ link }: Session, wantedPort?: number, preferredPort = usualPort): Promise<Server> {
  const { startServer } = await import('../../server/server.ts')
  const options = { call: link.pass, access: accessFromEnvironment(), page: path.join(buildFolder, 'ui') }
  const server = await startServer({ ...options, port: wantedPort ?? preferredPort }).catch((error: unknown) => {
    if (wantedPort === undefined && serverFault.is(error, 'portTaken')) return startServer({ ...options, port: 0 })
    throw error
  })
  link.reside(server)
  return server
}

async function stay(session: Session, dismissed?: Promise<unknown>): Promise<void> {
  await (dismissed ? unlessAborted(session.interrupted, dismissed) : whenAborted(session.interrupted))
  await session.link.close()
}

function announce({ url, token }: Pick<Server, 'url' | 'token'>, options: { json?: true }): Promise<void> {
  return answer(options, { url, token }, () => out.line(`Troupe is at ${url}/#token=${token}`))
}

/** Says whether the desktop app ran. */
async function openDesktop(session: Session): Promise<boolean> {
  const { findElectron, runDesktop } = await import('../../desktop/launch.ts')
  const electron = findElectron(buildFolder)
  if (!electron) return false
  // Making the link checks the data folder, and has signals abort the session.
  void session.link
  if (await runDesktop(electron, buildFolder, session.interrupted)) return true
  err.line('The desktop app failed, so Troupe opens in the browser.', 'dim')
  return false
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

/** The page copies text and sends notifications. It needs nothing else. */
const neededPermissions = ['clipboard-sanitized-write', 'notifications']

const outsideProtocols = ['http:', 'https:', 'mailto:']

/** Whether this is the page of the server at `origin`. While no server runs, nothing is. */
export function isOwnPage(address: string | undefined, origin: string | undefined): boolean {
  const url = URL.parse(address ?? '')
  return url !== null && url.origin === origin && url.pathname === '/'
}

export function isPermitted(permission: string, address: string | undefined, origin: string | undefined): boolean {
  return neededPermissions.includes(permission) && isOwnPage(address, origin)
}

/** The address to hand to the system, if a link may be followed there. Other protocols can start programs. */
export function outsideAddress(address: string, origin: string | undefined): string | undefined {
  const url = URL.parse(address)
  return url && outsideProtocols.includes(url.protocol) && url.origin !== origin ? url.href : undefined
}

/** An IPC message counts only if it comes from the page itself, and not from a frame inside it. */
export function isOwnSender(sender: { url: string; parent: unknown } | null, origin: string | undefined): boolean {
  return sender?.parent === null && isOwnPage(sender.url, origin)
}

import type { Endpoint } from './endpoint.ts'
import { endpointFault, type ModelFaultName } from './endpoint-fault.ts'
import { proxyApplies } from './http.ts'

/** Words what the network or TLS refused. Any other error is returned as it is. */
export function asNetworkFault(error: unknown, endpoint: Endpoint): unknown {
  if (!(error instanceof Error)) return error
  const { code, syscall, message } = error as NodeJS.ErrnoException
  if (code === undefined || error.name === 'Fault' || error instanceof TypeError) return error
  const name = nameOf(String(code), syscall)
  const viaProxy = name === 'unreachable' && proxyApplies(endpoint.url)
  return endpointFault(viaProxy ? 'proxyFailed' : name, endpoint, { reason: plainWords[code] ?? (message || code) })
}

const plainWords: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ENOTFOUND: 'the host name is not known',
  EAI_AGAIN: 'the host name could not be looked up',
  ETIMEDOUT: 'it timed out',
  ECONNRESET: 'the other side closed it',
  EPIPE: 'the other side closed it',
}

function nameOf(code: string, syscall: string | undefined): ModelFaultName {
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_CA/.test(code)) return 'untrusted'
  if (/^EPROTO$|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|HPE_INVALID_CONSTANT/.test(code)) return 'wrongScheme'
  if (/^(ECONNRESET|EPIPE|HPE_|ERR_STREAM)/.test(code) || syscall === 'read' || syscall === 'write') return 'dropped'
  return 'unreachable'
}

import http, { type Agent, type AgentOptions } from 'node:http'
import { proxyFor, proxyVariable } from './proxy.ts'

/** How long a socket may take to connect, and how long an unused one is kept. */
const connectTimeoutMs = 30_000

const agents = new Map<string, Promise<Agent>>()

/** Whether requests for this URL go through a proxy, which then resolves its host name. Loopback never does. */
export function proxyApplies(url: URL): boolean {
  return proxyVariable(url) !== undefined
}

/**
 * The shared keep-alive agent for this URL, with its proxy and the system's certificates.
 * It brings its own protocol, so `http.request(url, { agent })` serves https too.
 */
export async function agentFor(url: URL): Promise<Agent> {
  const proxy = proxyFor(url)
  const name = `${url.protocol} ${proxy}`
  const agent = agents.get(name) ?? createAgent(url.protocol, proxy)
  agents.set(name, agent)
  return agent
}

async function createAgent(protocol: string, proxy: string | undefined): Promise<Agent> {
  const proxyEnv = proxy ? { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } : undefined
  const options: AgentOptions = { keepAlive: true, timeout: connectTimeoutMs, proxyEnv }
  if (protocol === 'http:') return new http.Agent(options)
  const [https, tls] = await Promise.all([import('node:https'), import('node:tls')])
  const ca = [...new Set([...tls.getCACertificates('default'), ...tls.getCACertificates('system')])]
  return new https.Agent({ ...options, secureContext: tls.createSecureContext({ ca }) })
}

import { BlockList, isIP } from 'node:net'
import { modelFault } from '../../contracts/model-faults.ts'

const neverProxied = 'localhost, 127.0.0.0/8, ::1, 0.0.0.0'

/** The variable that names a proxy for this URL. Node's own choice knows no ALL_PROXY, subnets or loopback. */
export function proxyVariable(url: URL): string | undefined {
  const variable = firstSet(`${url.protocol.slice(0, -1)}_proxy`) ?? firstSet('all_proxy')
  if (!variable) return undefined
  const exceptions = `${neverProxied}, ${process.env[firstSet('no_proxy') ?? ''] ?? ''}`.toLowerCase()
  return exceptions.split(/[\s,]+/).some((entry) => entry && covers(entry, url)) ? undefined : variable
}

/** The proxy through which this URL is reached, if any. */
export function proxyFor(url: URL): string | undefined {
  const variable = proxyVariable(url)
  if (!variable) return undefined
  const value = process.env[variable]?.trim() ?? ''
  const proxy = URL.parse(value.includes('://') ? value : `http://${value}`)
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw modelFault('badProxy', { variable, host: url.hostname })
  return proxy.href.replace(/%(?![\da-f]{2})/gi, '%25')
}

function firstSet(name: string): string | undefined {
  return [name, name.toUpperCase()].find((variable) => process.env[variable]?.trim())
}

/** Whether one entry of NO_PROXY covers the URL: `*`, a domain with its subdomains, an address or a subnet. */
function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? []
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '')
  const pattern = name.replace(/^\*?\.|[[\]]/g, '')
  return isIP(host) ? inSubnet(host, pattern) : host === pattern || host.endsWith(`.${pattern}`)
}

function inSubnet(address: string, subnet: string): boolean {
  const [, network = '', prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(subnet) ?? []
  const familyOf = (ip: string): 'ipv4' | 'ipv6' => (isIP(ip) === 6 ? 'ipv6' : 'ipv4')
  const bits = familyOf(network) === 'ipv6' ? 128 : 32
  if (!isIP(network) || Number(prefix) > bits) return false
  const list = new BlockList()
  list.addSubnet(network, Number(prefix ?? bits), familyOf(network))
  return list.check(address, familyOf(address))
}

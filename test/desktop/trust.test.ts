import { expect, test } from 'vitest'
import { isOwnPage, isOwnSender, isPermitted, outsideAddress } from '../../shell/desktop/trust.ts'

const origin = 'http://127.0.0.1:7688'

test('the window may show the page at any route, and nothing else', () => {
  expect(isOwnPage(`${origin}/#/chat/1`, origin)).toBe(true)
  const others = [
    'http://127.0.0.1:7689/',
    `${origin}@example.com/`,
    `https://example.com/${origin}/`,
    `${origin}/logo.svg`,
    `blob:${origin}/1`,
    'file:///',
    'about:blank',
    '',
  ]
  expect(others.filter((address) => isOwnPage(address, origin))).toEqual([])
})

test('nothing is trusted while no server runs', () => {
  expect([isOwnPage(origin, undefined), isOwnPage(undefined, undefined)]).toEqual([false, false])
})

test('only web and mail links are handed to the system', () => {
  expect(outsideAddress('HTTPS://example.com/a "b"', origin)).toBe('https://example.com/a%20%22b%22')
  expect(outsideAddress('mailto:a@example.com', origin)).toBe('mailto:a@example.com')
  const refused = ['file:///bin/sh', 'smb://example.com/a', 'ms-msdt:/id', 'javascript:1', 'data:,a', '-a', origin]
  expect(refused.filter((address) => outsideAddress(address, origin))).toEqual([])
})

test('the page may notify and copy, and another site may not', () => {
  const asked = ['notifications', 'clipboard-sanitized-write', 'clipboard-read', 'media', 'openExternal', 'unknown']
  expect(asked.filter((name) => isPermitted(name, origin, origin))).toEqual(asked.slice(0, 2))
  expect(asked.filter((name) => isPermitted(name, 'https://example.com', origin))).toEqual([])
})

test('a message counts only from the top frame of the page', () => {
  const page = { url: `${origin}/`, parent: null }
  const senders = [page, { ...page, parent: page }, { ...page, url: 'https://example.com/' }, null]
  expect(senders.map((sender) => isOwnSender(sender, origin))).toEqual([true, false, false, false])
})

import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { product } from '../support/product.ts'
import { say, scriptedModel } from '../support/scripted-model.ts'
import { history } from './history.ts'

test('what was said can be searched for, and exported without replacing a file unasked', async () => {
  const troupe = product({ model: await scriptedModel([say('我们使用Docker部署服务')]), files: { 'taken.md': 'mine' } })
  await troupe.run(['run', 'How?'])
  const [{ conversationId }] = await troupe.json(['search', 'docker', '部署'])
  expect((await troupe.run(['search', 'docker'])).stdout).toBe(
    `${conversationId}  How?\n  reply   我们使用Docker部署服务\n`,
  )

  const read = (name) => fs.readFileSync(path.join(troupe.cwd, name), 'utf8')
  const refused = await troupe.run(['export', conversationId, '-o', 'taken.md'])
  expect([refused.code, refused.stderr, read('taken.md')]).toEqual([2, expect.stringContaining('--force'), 'mine'])
  await troupe.run(['export', conversationId, '-o', 'taken.md', '--force'])
  expect(read('taken.md')).toMatch(/^# How\?\n/)
  await troupe.run(['export', conversationId, '-o', 'new.json'])
  expect(JSON.parse(read('new.json')).messages).toHaveLength(2)
})

test("usage counts days in the user's time zone, and says what has no price", async () => {
  const troupe = product({ env: { TZ: 'Asia/Kathmandu' } })
  expect((await troupe.run(['usage'])).stdout).toContain('No model was called')
  const dayAgo = (days) =>
    new Date(Date.now() - days * 86_400_000).toLocaleDateString('sv', { timeZone: 'Asia/Kathmandu' })
  const midnight = Date.parse(`${dayAgo(2)}T00:00+05:45`)
  using past = history(troupe.home)
  past.spent(midnight - 1, 'large', 0.5)
  past.spent(midnight, 'large', 0.25)
  past.spent(midnight + 3_600_000, 'local', null)
  past.spent(midnight - 40 * 86_400_000, 'large', 8)

  expect(await troupe.json(['usage'])).toMatchObject({
    total: { calls: 3, unpricedCalls: 1, inputTokens: 3000, outputTokens: 300, cacheReadTokens: 1200, cost: 0.75 },
    rows: [
      { name: dayAgo(2), calls: 2, cost: 0.25 },
      { name: dayAgo(3), calls: 1, cost: 0.5 },
    ],
  })
  expect((await troupe.json(['usage', '--days', '3', '--by', 'runtime'])).rows).toMatchObject([
    { name: 'model', calls: 2 },
  ])
  const { stdout } = await troupe.run(['usage', '--days', '90', '--by', 'model'])
  expect(stdout).toMatch(/large .* \$8\.7500\nlocal .* -\nTotal .* \$8\.7500\+\nCalls with no price.*1 of 4/)
  expect((await troupe.run(['usage', '--days', '0'])).code).toBe(2)
})

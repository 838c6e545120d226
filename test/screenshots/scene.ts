import { call, say, think, usage } from '../support/scripted-model.ts'

/** A small project with a real bug. The model is scripted; the tools, the tests and the undo history are real. */
export const files = {
  'package.json': '{ "type": "module" }\n',
  'total.js': `export function total(lines, taxRate) {
  const net = lines.map((line) => line.price * line.count).reduce((a, b) => a + b)
  return Math.round(net * (1 + taxRate) * 100) / 100
}
`,
  'total.test.js': `import assert from 'node:assert'
import test from 'node:test'
import { total } from './total.js'

test('adds tax', () => assert.equal(total([{ price: 10, count: 2 }], 0.2), 24))
test('an empty invoice is zero', () => assert.equal(total([], 0.2), 0))
`,
}

export const prompt = 'The invoice tests fail. Find out why, and fix it.'

const used = (inputTokens, outputTokens) => usage({ inputTokens, outputTokens })

const steps = [
  [think('Run the tests first, to see which one fails.'), call('shell', { command: 'node --test' }), used(5200, 60)],
  [call('read', { path: 'total.js' }), used(6400, 30)],
  [
    call('edit', { path: 'total.js', oldText: 'a + b)', newText: 'a + b, 0)' }),
    call('shell', { command: 'node --test' }),
    used(6700, 110),
  ],
  [
    say(`\`reduce\` had **no initial value**, so an empty invoice threw. It now starts from zero:

\`\`\`js
const net = lines.map((line) => line.price * line.count).reduce((a, b) => a + b, 0)
\`\`\`

The total is still $(1 + t)\\sum_i p_i n_i$, and both tests pass.

| Test | Before | After |
| --- | --- | --- |
| adds tax | passed | passed |
| an empty invoice is zero | threw | passed |`),
    used(7300, 140),
  ],
]

export const earlierPrompts = ['Explain the rounding rules', '给发票加上中文大写金额', 'Draft the release notes']
export const slowPrompt = 'Run the slow checks'

export function script({ body, results }) {
  const asked = body.messages.findLast(({ role }) => role === 'user').content
  if (asked === prompt) return steps[body.messages.filter(({ role }) => role === 'assistant').length]
  if (asked === slowPrompt)
    return results.length === 0 ? call('read', { path: 'total.js' }) : call('shell', { command: 'sleep 600' })
  return say('Done.')
}

import * as fc from 'fast-check'
import { marked } from 'marked'
import { expect, test } from 'vitest'
import { containMarkdown } from '../../actors/conversation/archive/contain-markdown.ts'
import { archive } from '../../contracts/archive.ts'
import { chat } from '../conversation/chat.ts'
import { call, say, think } from '../support/scripted-model.ts'
import { history } from './history.ts'

const exported = (play, format, conversationId = play.id) =>
  play.ask(archive.at(), 'export', { conversationId, format })

test('Markdown folds tool calls, and nothing that was said or read breaks out of its place', async () => {
  const files = { 'a.md': '````\n</details>\n# Loose' }
  const play = await chat([[think('Hmm'), call('read', { path: 'a.md' })], say('It is `<b>`:\n```js\nopen(')], {
    files,
  })
  await play.turn('Read <!-- this')
  await play.tell('update', { title: '<i>Notes</i> *' })
  const html = marked.parse((await exported(play, 'markdown')).text)
  expect(html).toContain('<h1>&lt;i&gt;Notes&lt;/i&gt; *</h1>')
  expect(html).toContain('<p>Read &lt;!-- this</p>')
  expect(html).toContain('<summary>read a.md</summary>')
  expect(html).toContain('<code>&lt;b&gt;</code>')
  expect(html.match(/<\/?details>|<h1>/g)).toEqual(['<h1>', '<details>', '</details>', '<details>', '</details>'])
})

test('whatever Markdown a message holds, it adds no HTML or image, and what follows it is still read', () => {
  const marks = ['```', '````', '~~~', '`', '\n', '\n\n', '<script>', '<!--', '![a](b)', '- ', '> ', '    ', 'x', '\\']
  const written = fc.array(fc.constantFrom(...marks), { maxLength: 12 }).map((pieces) => pieces.join(''))
  const holds = (text) => {
    const html = marked.parse(`${containMarkdown(text)}\n\n## Next`)
    expect(html).toContain('<h2>Next</h2>')
    expect(html).not.toMatch(/<script|<!--|<img/)
  }
  fc.assert(fc.property(written, holds), { seed: 1, numRuns: 3000 })
})

test('JSON is versioned and holds every part, but no key and nothing that only the provider reads', async () => {
  const script = [[think('Hmm'), call('list', {})], say('Empty.')]
  const play = await chat(script, { protocol: 'anthropic', settings: { key: 'sk-very-secret' } })
  await play.turn('Look', { files: [{ name: 'a.txt', text: 'attached' }] })
  const { name, text } = await exported(play, 'json')
  expect(name).toBe('Look.json')
  expect(JSON.parse(text)).toMatchObject({
    format: 'troupe.conversation',
    version: 1,
    conversation: { id: play.id, title: 'Look' },
    messages: [
      { role: 'user', text: 'Look', files: [{ name: 'a.txt', text: 'attached' }] },
      { status: 'completed', parts: [{ type: 'reasoning' }, { name: 'list' }, { text: 'Empty.' }] },
    ],
  })
  expect(text).not.toMatch(/sk-very-secret|opaque|signature/)
})

test('a long conversation is exported whole and in order, and one that does not exist is refused', async () => {
  const play = await chat()
  const texts = Array.from({ length: 1000 }, (_, index) => `Message ${index}`)
  using past = history(play.home)
  past.said('long', texts)
  const { messages } = JSON.parse((await exported(play, 'json', 'long')).text)
  expect(messages.map(({ text }) => text)).toEqual(texts)
  await expect(exported(play, 'json', 'nowhere')).rejects.toMatchObject({ code: 'conversation.notFound' })
})

test('the name is one that any system can give a file', async () => {
  const play = await chat()
  for (const [title, name] of [
    ['../../etc/passwd', 'etc passwd.md'],
    ['What: a "plan"?', 'What a plan.md'],
    ['NUL', '_NUL.md'],
    ['...', 'conversation.md'],
    ['猫'.repeat(200), `${'猫'.repeat(60)}.md`],
  ]) {
    await play.tell('update', { title })
    expect((await exported(play, 'markdown')).name).toBe(name)
  }
})

import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Outline } from '../../shell/ui/markdown/outline.ts'
import { parse } from '../../shell/ui/markdown/syntax.ts'

/** What tokens would show, as one line. */
function shape(tokens) {
  return tokens
    .map((token) => {
      if (token.type === 'space' || token.type === 'def') return ''
      const inner = token.items ?? token.tokens ?? (token.rows && [...token.header, ...token.rows.flat()])
      const content = inner ? shape(inner) : (token.text ?? '').replace(/\n+$/, '')
      if (token.type === 'text' || token.type === 'escape') return content
      return `${token.type ?? 'cell'}${token.href ?? token.start ?? ''}<${content}>`
    })
    .join('')
}

const tokensOf = (text) => new Outline().read(text).flatMap((passage) => passage.tokens())
const plain = (passages) => passages.map(({ source, variant }) => [source, variant])

const blocks = [
  'Some **bold** words. '.repeat(30).trim(),
  '# Title',
  'Title\n===',
  '- one\n- two\n  - inner',
  '1. one\n\n   ```js\n   a\n\n   b\n   ```\n\n2. two',
  '```py\na\n\n# b\n```',
  'before\n~~~\n```\n\nx\n~~~\nafter',
  '> quoted\nlazy',
  '| a | b |\n|---|---|\n| 1 | 2 |',
  '$$\na\n\n=\nb\n$$',
  'See [the site][Ref] and this[^1].',
  '[ref]: https://example.com',
  '[^1]: A note.',
  '<!-- a\n\nb -->',
  '\tcode',
  '---',
]
const scraps = ['\n', '\r\n', '\r', '\n\n', '  ', '\t', '```', '`', '- ', '1', '. ', '$$', '|', '> ', '😀', ';base64,']
const long = [
  'word '.repeat(900),
  'a'.repeat(3000),
  '1. item\n'.repeat(300),
  '| 1 | 2 |\n'.repeat(300),
  '   x\n'.repeat(900),
]

describe('streaming', () => {
  test('however a text is split into pieces, each point shows what parsing it afresh does', () => {
    const texts = fc.array(fc.constantFrom(...blocks, ...scraps, ...scraps, ...long), { maxLength: 50, size: 'max' })
    const steps = fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 5 }).map((sizes) => [...sizes, 1, 1, 2, 500])
    const property = fc.property(texts, steps, (parts, lengths) => {
      const text = parts.join('')
      const outline = new Outline()
      for (let end = 0, step = 0; end < text.length; step++) {
        end += lengths[step % lengths.length]
        const sofar = text.slice(0, end)
        expect(plain(outline.read(sofar))).toEqual(plain(new Outline().read(sofar)))
      }
    })
    fc.assert(property, { seed: 7, numRuns: 100 })
  })

  test('a text in sections reads as it does when the parser is given all of it', () => {
    const texts = fc
      .array(fc.constantFrom(...blocks), { maxLength: 40, size: 'max' })
      .map((parts) => parts.join('\n\n'))
    const property = fc.property(texts, (text) => {
      expect(shape(tokensOf(text))).toBe(shape(parse(text)))
    })
    fc.assert(property, { seed: 7, numRuns: 300 })
  })

  test('a text that is replaced is read anew', () => {
    const outline = new Outline()
    outline.read('old\n\n'.repeat(2000))
    expect(plain(outline.read('new'))).toEqual(plain(new Outline().read('new')))
  })
})

describe('a very long block', () => {
  test('keeps the numbers of a list running', () => {
    let next = 1
    for (const { start, items } of tokensOf('1. item\n'.repeat(3000)).filter(({ items }) => items)) {
      expect(start).toBe(next)
      next += items.length
    }
    expect(next).toBe(3001)
  })

  test('keeps every row of a table under its head', () => {
    const tables = tokensOf(`| a | b |\n|---|---|\n${'| 1 | 2 |\n'.repeat(3000)}`)
    expect(new Set(tables.map(({ header }) => header[0].text))).toEqual(new Set('a'))
    expect(tables.flatMap(({ rows }) => rows)).toHaveLength(3000)
  })

  test('stays whole if it is code, even in a list, or an embedded image', () => {
    const code = tokensOf(`1. Run:\n\n    \`\`\`sh\n${'    # a\n\n'.repeat(3000)}    end\n    \`\`\`\n`)
    expect(code.find(({ type }) => type === 'code').text).toBe(`${'# a\n\n'.repeat(3000)}end`)
    const address = `data:image/png;base64,${'AbC+'.repeat(100_000)}`
    expect(shape(tokensOf(`![x](${address})`)) === `paragraph<image${address}<x>>`).toBe(true)
  })

  test.each(['*', '`', '~', '[', '> ', '- ', '*a ', '![a](', '$a ', '\\(', '<a ', '`a``', '_*', '😀'])(
    'of %j is parsed in short pieces, with nothing dropped',
    (unit) => {
      const text = `${unit.repeat(20_000 / unit.length)}x`
      const passages = new Outline().read(text)
      expect(passages.map(({ source }) => source).join('')).toBe(text)
      expect(passages.every(({ source, tokens }) => source.length <= 6000 && tokens().length > 0)).toBe(true)
    },
  )
})

test.each([
  ['**重点：**内容', 'strong<重点：>内容'],
  ['这是**「重点」**内容，**“二”**和**三。**ok', '这是strong<「重点」>内容，strong<“二”>和strong<三。>ok'],
  ['用**`npm`**安装**(可选)**的包', '用strong<codespan<npm>>安装strong<(可选)>的包'],
  ['注意：**一**，**二**。', '注意：strong<一>，strong<二>。'],
  ['a * b * c and 2**(3)', 'a * b * c and 2**(3)'],
  ['3~5天或7~9天，~~不~~', '3~5天或7~9天，del<不>'],
  ['见 https://example.com/a。然后', '见 linkhttps://example.com/a<https://example.com/a>。然后'],
  ['$5 and $10, or $5-$10', '$5 and $10, or $5-$10'],
  ['$HOME/$USER', '$HOME/$USER'],
  ['5$ or 6$', '5$ or 6$'],
  ['$5 for `$x`', '$5 for codespan<$x>'],
  ['\\$a\\$ and \\[1\\]', '$a$ and [1]'],
  ['$a_1$, \\(b_2\\), $$c$$, \\[d^2\\], $ e=1 $', 'formula<a_1>, formula<b_2>, formula<c>, formula<d^2>, formula<e=1>'],
  ['**$x^*$**是$2$', 'strong<formula<x^*>>是formula<2>'],
  ['[^a-z] has no note', '[^a-z] has no note'],
])('%s is read as it was meant', (text, expected) => {
  expect(shape(tokensOf(text))).toBe(`paragraph<${expected}>`)
})

test('a displayed formula may follow a line of text, and hold lines that look like Markdown', () => {
  expect(shape(tokensOf('So:\n$$\na\n=\n- b\n$$\nDone'))).toBe('paragraph<So:>formula<a\n=\n- b>paragraph<Done>')
})

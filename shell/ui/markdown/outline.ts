import type { Links, Token } from 'marked'
import { type Section, sectionsOf } from './sections.ts'
import { parse } from './syntax.ts'

/** A section, ready to be parsed. It reads the same for as long as `source` and `variant` do. */
export interface Passage {
  source: string
  variant: string
  offset: number
  tokens(): Token[]
}

/** Follows a text as it grows, and gives its sections the links and footnotes that they define for each other. */
export class Outline {
  #text = ''
  #sections: Section[] = []
  readonly #references = new WeakMap<Section, { defined: Links; used: string[] }>()

  read(given: string): Passage[] {
    const text = given.replace(/\r\n?/g, '\n')
    this.#sections = sectionsOf(text, text.startsWith(this.#text) ? this.#sections : [])
    this.#text = text
    const links: Links = Object.create(null)
    // The first definition of a label wins.
    for (const section of this.#sections.toReversed()) Object.assign(links, this.#referencesOf(section).defined)
    return this.#sections.map((section) => {
      const { source, start } = section
      const used = this.#referencesOf(section).used.flatMap((label) => (links[label] ? [[label, links[label]]] : []))
      return {
        source,
        offset: start.offset,
        variant: JSON.stringify([start.itemNumber, used]),
        tokens: () => numbered(parse(source, Object.fromEntries(used)), start.itemNumber),
      }
    })
  }

  #referencesOf(section: Section): { defined: Links; used: string[] } {
    const { source } = section
    const references = this.#references.get(section) ?? {
      defined: /^ {0,3}\[[^[\]\n]+\]:/m.test(source) ? parse(source).links : {},
      used: [...new Set(source.match(/(?<=\[)[^[\]]+(?=\](?!\())/g))].map(asLabel),
    }
    this.#references.set(section, references)
    return references
  }
}

const asLabel = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase()

function numbered(tokens: Token[], start: number | undefined): Token[] {
  const [first] = tokens
  return start !== undefined && first?.type === 'list' ? tokens.with(0, { ...first, start }) : tokens
}

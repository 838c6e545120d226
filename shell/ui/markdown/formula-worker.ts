import katex from 'katex'
import { answerRequests } from './answer-requests.ts'

export interface FormulaRequest {
  tex: string
  display: boolean
}

const mostMarkup = 200_000

answerRequests(async ({ tex, display }: FormulaRequest): Promise<string | undefined> => {
  const markup = katex.renderToString(tex, {
    displayMode: display,
    // A command that needs trust, such as `\href`, fails the formula instead of being drawn in red.
    trust: ({ command }) => {
      throw new katex.ParseError(command)
    },
    strict: 'ignore',
    maxSize: 20,
    maxExpand: 1000,
  })
  // The page's policy refuses `style` attributes. KaTeX escapes quotes in text, so this meets only attributes.
  return markup.length > mostMarkup ? undefined : markup.replace(/ style ?="/g, ' data-style="')
})

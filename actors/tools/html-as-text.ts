import { runInNewContext } from 'node:vm'
import { convert } from 'html-to-text'
import { toolFault } from '../../contracts/tool-faults.ts'

const mostSeconds = 2

/** Parsing slows with the square of a page's depth, and nothing but a script's timeout can interrupt it. */
export function htmlAsText(html: string, base: URL): string {
  try {
    return runInNewContext('run()', { run: () => render(html, base) }, { timeout: mostSeconds * 1000 })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw toolFault('tooIntricate', { url: base.href, seconds: mostSeconds })
  }
}

function render(html: string, base: URL): string {
  const pathRewrite = (link: string): string => URL.parse(link, base.href)?.href ?? link
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    selectors: [
      { selector: 'a', options: { hideLinkHrefIfSameAsText: true, pathRewrite } },
      { selector: 'tr', format: 'block', options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
      ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' | ' } })),
      ...['img', 'svg', 'template'].map((selector) => ({ selector, format: 'skip' })),
      ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
    ],
  })
}

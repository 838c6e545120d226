import mermaid from 'mermaid'
import { answerRequests } from './answer-requests.ts'

export interface DiagramRequest {
  source: string
  dark: boolean
}

export interface Picture {
  address: string
  width: number
  height: number
}

// As an image, an SVG can run no script, follow no link and fetch nothing, whatever got into it.
answerRequests(async ({ source, dark }: DiagramRequest): Promise<Picture> => {
  mermaid.initialize({
    securityLevel: 'stricter',
    theme: dark ? 'redux-dark-color' : 'redux-color',
    secure: ['theme', 'themeCSS', 'themeVariables'],
    suppressErrorRendering: true,
    maxTextSize: 50_000,
    maxEdges: 500,
  })
  const { svg, width, height } = await mermaid.render('diagram', source)
  return { address: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height }
})

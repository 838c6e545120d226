import type { JSX } from 'preact'
import type { ChatMessage } from '../../../contracts/conversation.ts'
import { defineTexts } from '../language/texts.ts'
import { sourceOf } from './images.ts'

const t = defineTexts({ you: ['You', '你'], image: ['Attached image', '附带的图片'] })

export function Prompt({ message: { text, images } }: { message: ChatMessage }): JSX.Element {
  return (
    <article class="prompt" aria-label={t('you')}>
      {images?.map((image) => (
        <img key={image} src={sourceOf(image)} alt={t('image')} />
      ))}
      <p>{text}</p>
    </article>
  )
}

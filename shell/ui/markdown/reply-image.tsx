import { useSignal } from '@preact/signals'
import { Image, ImageOff } from 'lucide-preact'
import type { JSX } from 'preact'
import { Spinner } from '../design/button.tsx'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  image: ['Image', '图片'],
  load: ['Load image from {host}', '从 {host} 加载图片'],
  failed: ['No image came from {host}. Try again', '未能从 {host} 加载图片，点击重试'],
})

/** An embedded image shows at once. A remote one waits for a click, since its address can carry away the chat's text. */
export function ReplyImage({ address, description }: { address: string; description: string }): JSX.Element {
  if (/^data:image\//i.test(address)) return <img src={address} alt={description || t('image')} />
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return <>{description || address}</>
  return <RemoteImage url={new URL(address)} description={description} />
}

function RemoteImage({ url: { href, host }, description }: { url: URL; description: string }): JSX.Element {
  const state = useSignal<'unasked' | 'loading' | 'failed' | { width: number; height: number }>('unasked')
  const size = typeof state.value === 'object' ? state.value : undefined
  const loading = state.value === 'loading'
  const failed = state.value === 'failed'

  function ask(event: Event): void {
    // The image may be inside a link.
    event.preventDefault()
    state.value = 'loading'
  }
  /** The page's own policy refuses every remote image, and the frame's allows nothing else. */
  async function fill({
    currentTarget: { contentDocument: frame },
  }: {
    currentTarget: HTMLIFrameElement
  }): Promise<void> {
    const image = frame?.body.appendChild(Object.assign(frame.createElement('img'), { src: href, alt: description }))
    if (image) image.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%'
    await image?.decode().catch(() => {})
    state.value = image?.naturalWidth ? { width: image.naturalWidth, height: image.naturalHeight } : 'failed'
  }
  return (
    <>
      {!size && (
        <button type="button" class="remote-image" title={href} onClick={ask}>
          {loading ? <Spinner /> : failed ? <ImageOff size={15} /> : <Image size={15} />}
          {t(failed ? 'failed' : 'load', { host })}
          {description && <span class="muted">{description}</span>}
        </button>
      )}
      {(loading || size) && (
        <iframe
          class={size ? 'remote-image-frame' : 'unseen'}
          src="/image-frame"
          sandbox="allow-same-origin"
          title={description || t('image')}
          style={size && { width: `${size.width}px`, aspectRatio: `${size.width} / ${size.height}` }}
          onLoad={fill}
        />
      )}
    </>
  )
}

import { useSignal } from '@preact/signals'
import { Download, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import type { Artifact } from '../../../contracts/artifact.ts'
import { call } from '../api/call.ts'
import { IconButton } from '../design/button.tsx'
import { CopyButton } from '../design/copy-button.tsx'
import { confirmFirst, Dialog, showDialog } from '../design/dialog.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { useAction } from '../design/use-action.ts'
import { download } from '../download.ts'
import { formatNumber, formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'

const t = defineTexts({
  image: ['Image', '图片'],
  open: ['Open the image: {prompt}', '打开图片：{prompt}'],
  download: ['Download the image', '下载图片'],
  delete: ['Delete the image', '删除图片'],
  deleteTitle: ['Delete this image?', '删除这张图片？'],
  deleteHint: ['It cannot be brought back. A copy in the project stays.', '删除后无法恢复，项目中的副本不受影响。'],
})

/** One image, fetched when it comes into view. It opens large on a click. */
export function Picture({ artifact }: { artifact: Artifact }): JSX.Element {
  const { id, prompt, mediaType } = artifact
  const source = useSignal<string>()
  const { fault, run } = useAction()
  const figure = useRef<HTMLElement>(null)
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return
      observer.disconnect()
      void run(async () => {
        source.value = `data:${mediaType};base64,${(await call('artifact.get', { id })).data}`
      })
    })
    if (figure.current) observer.observe(figure.current)
    return () => observer.disconnect()
  }, [id])

  const open = (): void => showDialog(<LargePicture artifact={artifact} source={source.value} />)
  return (
    <figure ref={figure} class="picture">
      <FaultNotice fault={fault.value} />
      {!fault.value && (
        <button
          type="button"
          class="picture-frame"
          aria-label={t('open', { prompt })}
          disabled={!source.value}
          onClick={open}
        >
          {source.value && <img src={source.value} alt={prompt} decoding="async" />}
        </button>
      )}
      <figcaption>
        <span class="grow clipped muted small" title={prompt}>
          {prompt}
        </span>
        <Actions artifact={artifact} />
      </figcaption>
    </figure>
  )
}

function LargePicture({ artifact, source }: { artifact: Artifact; source: string | undefined }): JSX.Element {
  const { prompt, model, bytes, createdAt } = artifact
  const size = formatNumber(Math.ceil(bytes / 1000), { style: 'unit', unit: 'kilobyte' })
  return (
    <Dialog title={t('image')} wide>
      <div class="stack">
        <img class="picture-large" src={source} alt={prompt} />
        <p>{prompt}</p>
        <div class="row">
          <span class="grow muted small">{[model, size, formatWhen(createdAt)].join(' · ')}</span>
          <CopyButton text={prompt} />
          <Actions artifact={artifact} />
        </div>
      </div>
    </Dialog>
  )
}

function Actions({ artifact: { id, name } }: { artifact: Artifact }): JSX.Element {
  async function save(): Promise<void> {
    const { data } = await call('artifact.get', { id })
    download(
      name,
      Uint8Array.from(atob(data), (character) => character.charCodeAt(0)),
    )
  }
  const remove = (): void =>
    confirmFirst(t('deleteTitle'), t('deleteHint'), words('delete'), () => call('artifact.delete', { id }))
  return (
    <>
      <IconButton icon={Download} label={t('download')} onClick={() => attempt(save())} />
      <IconButton icon={Trash2} label={t('delete')} onClick={remove} />
    </>
  )
}

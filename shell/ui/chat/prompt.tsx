import { useSignal } from '@preact/signals'
import { FileText, Pencil } from 'lucide-preact'
import type { JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { ChatMessage } from '../../../contracts/conversation.ts'
import { sourceOf } from '../composer/attachments.ts'
import { focusComposer } from '../composer/focus.ts'
import { Button, IconButton } from '../design/button.tsx'
import { CopyButton } from '../design/copy-button.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { useAction } from '../design/use-action.ts'
import { formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { isComposing } from '../shortcuts.ts'
import { resend } from './send.ts'

const t = defineTexts({
  you: ['You', '你'],
  image: ['Attached image', '附带的图片'],
  edit: ['Edit and resend', '编辑并重新发送'],
  edited: ['Edited message', '编辑后的消息'],
  resend: ['Resend', '重新发送'],
  consequence: ['What followed moves to the archive. Files stay as they are.', '其后的内容将移入归档，文件保持不变。'],
  showAll: ['Show all', '展开全部'],
})

/** A longer prompt is folded. */
const shownLength = 2000

interface PromptProps {
  conversationId: string
  message: ChatMessage
}

export function Prompt({ conversationId, message, busy }: PromptProps & { busy: boolean }): JSX.Element {
  const { text, images = [], files = [], at } = message
  const showing = useSignal<'start' | 'all' | 'editor'>('start')
  const show = (what: typeof showing.value) => (): void => {
    showing.value = what
  }
  if (showing.value === 'editor')
    return <Editor conversationId={conversationId} message={message} onClose={show('start')} />

  const isFolded = showing.value === 'start' && text.length > shownLength
  return (
    <article class="prompt" aria-label={t('you')}>
      {images.length + files.length > 0 && (
        <div class="prompt-attachments">
          {images.map((image) => (
            <img key={image} src={sourceOf(image)} alt={t('image')} />
          ))}
          {files.map((file) => (
            <span key={file} class="chip">
              <FileText size={14} />
              <span class="clipped">{file.name}</span>
            </span>
          ))}
        </div>
      )}
      {text && <p>{isFolded ? `${text.slice(0, shownLength)}…` : text}</p>}
      <footer class="message-footer" data-quiet={!isFolded}>
        {isFolded && (
          <Button tone="quiet" onClick={show('all')}>
            {t('showAll')}
          </Button>
        )}
        <time>{formatWhen(at)}</time>
        <CopyButton text={text} />
        <IconButton icon={Pencil} disabled={busy} label={t('edit')} onClick={show('editor')} />
      </footer>
    </article>
  )
}

function Editor({ conversationId, message, onClose }: PromptProps & { onClose(): void }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null)
  const { busy, fault, run } = useAction()
  const send = (): Promise<void> => run(() => resend(conversationId, message, box.current?.value).then(onClose))
  useLayoutEffect(() => {
    box.current?.setRangeText(message.text, 0, 0, 'end')
    box.current?.focus()
    return focusComposer
  }, [])

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return
    if (event.key === 'Escape') onClose()
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    void send()
  }
  return (
    <div class="stack prompt-editor">
      <div class="composer">
        <textarea ref={box} aria-label={t('edited')} onKeyDown={onKeyDown} />
        <div class="row prompt-editor-tools">
          <span class="grow muted small">{t('consequence')}</span>
          <Button onClick={onClose}>{words('cancel')}</Button>
          <Button tone="primary" busy={busy.value} onClick={send}>
            {t('resend')}
          </Button>
        </div>
      </div>
      <FaultNotice fault={fault.value} />
    </div>
  )
}

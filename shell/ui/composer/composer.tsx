import './composer.css'
import { useSignal } from '@preact/signals'
import { ArrowUp, Paperclip, Square } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { IconButton } from '../design/button.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { useOptions } from '../design/options.tsx'
import { attempt } from '../design/toasts.tsx'
import { useAction } from '../design/use-action.ts'
import { defineTexts } from '../language/texts.ts'
import { isComposing } from '../shortcuts.ts'
import { AttachmentList } from './attachment-list.tsx'
import { type Attachment, type Message, messageOf, readAttachment } from './attachments.ts'
import { draftNamed } from './draft.ts'
import { composerId } from './focus.ts'
import { useFileDrop } from './use-file-drop.ts'
import { useSuggestions } from './use-suggestions.ts'

const t = defineTexts({
  message: ['Message', '消息'],
  placeholder: ['Ask for anything. @ mentions a file, and / lists commands', '输入消息。用 @ 提及文件，用 / 查看命令'],
  queuing: ['Queue the next message, or press Esc to stop', '输入下一条消息加入队列，或按 Esc 停止'],
  dropping: ['Drop to attach', '松开即可添加附件'],
  suggestions: ['Suggestions', '建议'],
  send: ['Send', '发送'],
  stop: ['Stop', '停止'],
  attach: ['Attach files or images', '添加文件或图片'],
})

interface ComposerProps {
  draftName: string
  /** Whose files can be mentioned. */
  projectId: string | undefined
  onSend(message: Message): Promise<unknown>
  /** Given while there is something to stop. */
  onStop?: (() => void) | undefined
  /** What stands at the start of its tool bar, and at the end. */
  children: ComponentChildren
  gauge?: ComponentChildren
}

export function Composer({ draftName, projectId, onSend, onStop, children, gauge }: ComposerProps): JSX.Element {
  const { text, attachments } = draftNamed(draftName)
  const { busy, fault, run } = useAction()
  const box = useRef<HTMLTextAreaElement>(null)
  const picker = useRef<HTMLInputElement>(null)
  /** The text before the caret, for as long as it is being typed. */
  const typed = useSignal('')
  const suggestions = useOptions(t('suggestions'), useSuggestions(typed.value, projectId, replaceTyped))
  const dropping = useFileDrop(attach)
  const hasContent = text.value.trim() !== '' || attachments.value.length > 0
  useLayoutEffect(() => box.current?.focus(), [])

  /** The box is emptied only once the message is stored, and keeps what was typed meanwhile. */
  async function send(): Promise<void> {
    const [prompt, sent] = [text.value, attachments.value]
    if (!prompt.trim() && sent.length === 0) return
    await onSend(messageOf(prompt, sent))
    if (text.value.startsWith(prompt)) text.value = text.value.slice(prompt.length)
    detach(...sent)
  }

  function attach(files: FileList | null): void {
    const add = (attachment: Attachment): void => {
      attachments.value = [...attachments.value, attachment]
    }
    for (const file of files ?? []) attempt(readAttachment(file).then(add))
  }

  function detach(...gone: Attachment[]): void {
    attachments.value = attachments.value.filter((attachment) => !gone.includes(attachment))
  }

  function replaceTyped(length: number, replacement: string): void {
    box.current?.setRangeText(replacement, typed.value.length - length, typed.value.length, 'end')
    text.value = box.current?.value ?? ''
    stopSuggesting()
  }

  function stopSuggesting(): void {
    typed.value = ''
  }

  function onInput({ currentTarget: { value, selectionStart } }: { currentTarget: HTMLTextAreaElement }): void {
    text.value = value
    typed.value = value.slice(0, selectionStart)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || suggestions.takeKey(event)) return
    if (event.key === 'Escape' && !suggestions.list) onStop?.()
    if (/^(Escape|Enter|Arrow|Home|End)/.test(event.key)) stopSuggesting()
    if (event.key !== 'Enter' || event.shiftKey) return
    event.preventDefault()
    void run(send)
  }

  /** Office programs put a picture of copied text beside the text itself. */
  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData ?? new DataTransfer()
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return
    event.preventDefault()
    attach(files)
  }

  function onPicked({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    attach(currentTarget.files)
    currentTarget.value = ''
  }

  return (
    <>
      <FaultNotice fault={fault.value} />
      <div class="composer" data-dropping={dropping}>
        {suggestions.list}
        <AttachmentList attachments={attachments.value} onRemove={detach} />
        <textarea
          ref={box}
          id={composerId}
          aria-label={t('message')}
          placeholder={t(dropping ? 'dropping' : onStop ? 'queuing' : 'placeholder')}
          rows={2}
          value={text.value}
          {...{ onInput, onKeyDown, onPaste }}
          onClick={stopSuggesting}
          onBlur={stopSuggesting}
          {...suggestions.attributes}
        />
        <div class="composer-tools">
          <input ref={picker} type="file" multiple hidden onChange={onPicked} />
          <IconButton icon={Paperclip} label={t('attach')} onClick={() => picker.current?.click()} />
          {children}
          <span class="grow" />
          {gauge}
          {onStop && <IconButton tone="plain" icon={Square} label={t('stop')} onClick={onStop} />}
          <IconButton
            tone="primary"
            icon={ArrowUp}
            label={t('send')}
            busy={busy.value}
            disabled={!hasContent}
            onClick={() => run(send)}
          />
        </div>
      </div>
    </>
  )
}

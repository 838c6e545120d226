import './composer.css'
import { useSignal, useSignalEffect } from '@preact/signals'
import { ArrowUp, Paperclip, Square, X } from 'lucide-preact'
import type { ComponentChildren, JSX } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Image } from '../../../contracts/model.ts'
import { IconButton } from '../design/button.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { useAction } from '../design/use-action.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { imageTypes, readImage, sourceOf } from './images.ts'

const t = defineTexts({
  message: ['Message', '消息'],
  placeholder: ['Ask for anything', '输入消息'],
  queuing: ['Queue the next message', '输入下一条消息，将加入队列'],
  send: ['Send', '发送'],
  stop: ['Stop', '停止'],
  attach: ['Attach an image', '添加图片'],
  image: ['Attached image', '已添加的图片'],
})

export interface Message {
  prompt: string
  images: Image[]
}

interface ComposerProps {
  /** What has been typed is kept under this name, through reloads, until it is sent. */
  draftName: string
  onSend(message: Message): Promise<unknown>
  /** Given while there is something to stop. */
  onStop?: (() => void) | undefined
  children: ComponentChildren
}

export function Composer({ draftName, onSend, onStop, children }: ComposerProps): JSX.Element {
  const draftKey = `troupe.draft.${draftName}`
  const text = useSignal(sessionStorage.getItem(draftKey) ?? '')
  const images = useSignal<Image[]>([])
  const { busy, fault, run } = useAction()
  const box = useRef<HTMLTextAreaElement>(null)
  const picker = useRef<HTMLInputElement>(null)
  useSignalEffect(() => sessionStorage.setItem(draftKey, text.value))
  useLayoutEffect(() => box.current?.focus(), [])

  /** The box is emptied only once the message is stored, and keeps what was typed meanwhile. */
  async function send(): Promise<void> {
    const prompt = text.value
    if (!prompt.trim()) return
    await onSend({ prompt, images: images.value })
    if (text.value.startsWith(prompt)) text.value = text.value.slice(prompt.length)
    sessionStorage.setItem(draftKey, text.value)
    images.value = []
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends the composition before the Enter that confirms it, and marks that key only by this code.
    const composing = event.isComposing || event.keyCode === 229
    if (event.key !== 'Enter' || event.shiftKey || composing) return
    event.preventDefault()
    void run(send)
  }

  async function attach(input: HTMLInputElement): Promise<void> {
    const read = await Promise.all([...(input.files ?? [])].map(readImage))
    images.value = [...images.value, ...read]
    input.value = ''
  }

  const onInput = (event: { currentTarget: HTMLTextAreaElement }): void => {
    text.value = event.currentTarget.value
  }
  const detach = (image: Image): void => {
    images.value = images.value.filter((other) => other !== image)
  }
  return (
    <>
      <FaultNotice fault={fault.value} />
      <div class="composer">
        <ul class="composer-attachments">
          {images.value.map((image) => (
            <li key={image}>
              <img src={sourceOf(image)} alt={t('image')} />
              <IconButton icon={X} label={words('remove')} onClick={() => detach(image)} />
            </li>
          ))}
        </ul>
        <textarea
          ref={box}
          aria-label={t('message')}
          placeholder={t(onStop ? 'queuing' : 'placeholder')}
          rows={2}
          value={text.value}
          onInput={onInput}
          onKeyDown={onKeyDown}
        />
        <div class="composer-tools">
          <input
            ref={picker}
            type="file"
            accept={imageTypes.join()}
            multiple
            hidden
            onChange={(event) => attempt(attach(event.currentTarget))}
          />
          <IconButton icon={Paperclip} label={t('attach')} onClick={() => picker.current?.click()} />
          {children}
          <span class="grow" />
          {onStop && <IconButton tone="plain" icon={Square} label={t('stop')} onClick={onStop} />}
          <IconButton
            tone="primary"
            icon={ArrowUp}
            label={t('send')}
            busy={busy.value}
            disabled={!text.value.trim()}
            onClick={() => run(send)}
          />
        </div>
      </div>
    </>
  )
}

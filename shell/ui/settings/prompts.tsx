import { useSignal } from '@preact/signals'
import { Pencil, Plus, SquareSlash, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import { Fault } from '../../../contracts/fault.ts'
import type { SavedPrompt } from '../../../contracts/settings.ts'
import { call } from '../api/call.ts'
import { settings } from '../api/lists.ts'
import { Button, IconButton } from '../design/button.tsx'
import { confirmFirst, FormDialog, showDialog } from '../design/dialog.tsx'
import { Field, TextField } from '../design/field.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Empty } from '../design/notice.tsx'
import { Section } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'

const t = defineTexts({
  title: ['Saved prompts', '已保存的提示词'],
  about: ['Type / and a name in a message to put its text there.', '在消息中输入 / 和名称，即可插入对应文本。'],
  add: ['Add a prompt', '添加提示词'],
  none: ['No prompt is saved', '尚未保存任何提示词'],
  edit: ['Edit /{name}', '编辑 /{name}'],
  remove: ['Remove /{name}', '移除 /{name}'],
  removeHint: ['Its text is deleted. Messages that used it stay.', '其文本将被删除，已使用它的消息不受影响。'],
  nameHint: ['Up to 40 letters, digits, - and _.', '最多 40 个文字、数字、- 或 _。'],
  badName: [
    'A name is up to 40 letters, digits, - and _, with no spaces.',
    '名称最多 40 个文字、数字、- 或 _，且不能含空格。',
  ],
  text: ['Text', '文本'],
})

export function Prompts(): JSX.Element {
  const add = (
    <Button icon={Plus} tone="primary" onClick={() => showDialog(<PromptForm />)}>
      {t('add')}
    </Button>
  )
  return (
    <Section title={t('title')} about={t('about')} action={add}>
      <Loaded from={settings}>
        {({ prompts }) => (
          <div class="card rows">
            {prompts.length === 0 && <Empty icon={SquareSlash} title={t('none')} />}
            {prompts.map((prompt) => (
              <PromptRow key={prompt.name} prompt={prompt} />
            ))}
          </div>
        )}
      </Loaded>
    </Section>
  )
}

function PromptRow({ prompt }: { prompt: SavedPrompt }): JSX.Element {
  const { name, text } = prompt
  const remove = (): Promise<void> => call('settings.removePrompt', { name }).then(settings.refresh)
  return (
    <div class="row">
      <div class="grow">
        <h3 class="clipped">/{name}</h3>
        <p class="clipped muted small">{text.slice(0, 300)}</p>
      </div>
      <IconButton icon={Pencil} label={t('edit', { name })} onClick={() => showDialog(<PromptForm saved={prompt} />)} />
      <IconButton
        icon={Trash2}
        label={t('remove', { name })}
        onClick={() => confirmFirst(t('remove', { name }), t('removeHint'), words('remove'), remove)}
      />
    </div>
  )
}

function PromptForm({ saved }: { saved?: SavedPrompt }): JSX.Element {
  const name = useSignal(saved?.name ?? '')
  const text = useSignal(saved?.text ?? '')
  async function save(): Promise<void> {
    const prompt = { name: name.value.trim().replace(/^\//, ''), text: text.value }
    await call('settings.savePrompt', { prompt, replaces: saved }).catch((fault: Fault) => {
      // The form itself keeps the text valid, and the general sentence would be half in English.
      throw fault.code === 'general.invalid'
        ? new Fault({ code: 'page.badName', message: t('badName'), details: {} })
        : fault
    })
    await settings.refresh()
  }
  const onInput = (event: { currentTarget: HTMLTextAreaElement }): void => {
    text.value = event.currentTarget.value
  }
  return (
    <FormDialog title={saved ? t('edit', { name: saved.name }) : t('add')} submit={words('save')} onSubmit={save}>
      <TextField label={words('name')} hint={t('nameHint')} value={name} required autofocus />
      <Field label={t('text')}>
        {(control) => (
          <textarea
            {...control}
            class="control prompt-text"
            rows={8}
            required
            maxLength={100_000}
            value={text.value}
            onInput={onInput}
          />
        )}
      </Field>
    </FormDialog>
  )
}

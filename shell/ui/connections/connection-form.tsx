import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { useEffect, useId } from 'preact/hooks'
import type { Connection, ConnectionProtocol } from '../../../contracts/connection.ts'
import { type Preset, presetNamed, presets } from '../../../contracts/presets.ts'
import { suggestModels } from '../../../contracts/suggest-models.ts'
import { unusedName } from '../../../contracts/unused-name.ts'
import { call } from '../api/call.ts'
import { connections, refreshLists } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { closeDialog, FormDialog } from '../design/dialog.tsx'
import { SelectField, TextField } from '../design/field.tsx'
import { attempt } from '../design/toasts.tsx'
import { defineTexts } from '../language/texts.ts'
import { wordFault } from '../language/word-fault.ts'
import { words } from '../language/words.ts'
import { presetLabel } from './preset-label.ts'
import { useFurtherFields } from './use-further-fields.tsx'
import { type ModelList, useModelList } from './use-model-list.ts'

const t = defineTexts({
  add: ['Connect a model', '连接模型'],
  edit: ['Edit the connection', '编辑连接'],
  provider: ['Provider', '服务商'],
  other: ['Another server', '其他服务'],
  protocol: ['Protocol', '协议'],
  url: ['URL', '地址'],
  key: ['API key', 'API 密钥'],
  keyOptional: ['A local server needs none', '本地服务无需填写'],
  keyKept: ['Leave it empty to keep the saved key', '留空则沿用已保存的密钥'],
  getKey: ['Get a key from {provider}', '前往 {provider} 获取密钥'],
  model: ['Model', '模型'],
  waiting: ['The models are listed once the provider can be asked.', '填好地址和密钥后会自动列出模型。'],
  listing: ['Listing the models…', '正在获取模型列表…'],
  listed: ['{count} found. Type or choose another if you like.', '找到 {count} 个，也可以输入或选择其他模型。'],
  more: ['Name, limits and prices', '名称、上限和价格'],
  submit: ['Test and save', '测试并保存'],
  untested: ['Save anyway', '仍然保存'],
})

const protocolNames: [ConnectionProtocol, string][] = [
  ['openai-chat', 'OpenAI Chat Completions'],
  ['openai-responses', 'OpenAI Responses'],
  ['anthropic', 'Anthropic Messages'],
  ['openai-images', 'OpenAI Images'],
]

export function ConnectionForm({ saved, preset: first }: { saved?: Connection; preset?: Preset }): JSX.Element {
  const start = saved ?? first
  const preset = useSignal(first)
  const protocol = useSignal<ConnectionProtocol>(start?.protocol ?? 'openai-chat')
  const [name, key, model] = [useSignal(saved?.name ?? ''), useSignal(''), useSignal(saved?.model ?? '')]
  // Half an address may be somebody else's, so the key goes only to one that the user has finished typing.
  const [url, finishedUrl] = [useSignal(start?.url ?? ''), useSignal(start?.url ?? '')]
  const testFailed = useSignal(false)
  const further = useFurtherFields(saved, protocol.value === 'openai-images')
  const listId = useId()

  const provider = { protocol: protocol.value, url: url.value, key: key.value || undefined }
  const keysPage = url.value === preset.value?.url ? preset.value.keysPage : undefined
  const canAsk = url.value && url.value === finishedUrl.value && (key.value || !keysPage)
  const list = useModelList(saved?.name, canAsk ? provider : undefined)
  const suited = suggestModels(list.models ?? [], protocol.value, preset.value)
  const suggested = suited[0]?.id ?? (list.fault && preset.value?.model)
  useEffect(() => {
    if (suggested) model.value ||= suggested
  }, [suggested])

  function choosePreset(id: string): void {
    preset.value = presetNamed(id)
    protocol.value = preset.value?.protocol ?? 'openai-chat'
    url.value = finishedUrl.value = preset.value?.url ?? ''
    key.value = model.value = ''
  }

  /** What was typed, or else what the provider's list says of the model. */
  async function save(procedure: 'connection.setUp' | 'connection.save'): Promise<void> {
    const id = model.value.trim()
    const known = list.models?.find((listed) => listed.id === id)
    const { contextWindow = known?.contextWindow, prices = known?.prices } = further.values
    const wanted = name.value.trim() || usualName()
    const called = saved?.name ?? unusedName(wanted, connections.data.value ?? [])
    const saving = { ...provider, ...further.values, contextWindow, prices, name: called }
    if (procedure === 'connection.save') await call(procedure, { ...saving, model: id })
    else await call(procedure, { ...saving, model: id || undefined, preset: preset.value?.id })
    await refreshLists()
  }
  const usualName = (): string => (preset.value ? presetLabel(preset.value) : model.value.trim() || t('model'))
  const testAndSave = (): Promise<void> =>
    save('connection.setUp').catch((error: unknown) => {
      testFailed.value = true
      throw error
    })

  const anyway = testFailed.value && model.value && (
    <Button onClick={() => attempt(save('connection.save').then(closeDialog))}>{t('untested')}</Button>
  )
  const keyHint = keysPage && (
    <a href={keysPage} target="_blank" rel="noreferrer">
      {t('getKey', { provider: usualName() })}
    </a>
  )
  return (
    <FormDialog title={t(saved ? 'edit' : 'add')} submit={t('submit')} onSubmit={testAndSave} extra={anyway}>
      <div class="field-pair">
        {!saved && (
          <SelectField
            label={t('provider')}
            value={preset.value?.id ?? ''}
            options={[['', t('other')], ...presets.map((known) => [known.id, presetLabel(known)] as const)]}
            onChange={choosePreset}
          />
        )}
        <SelectField
          label={t('protocol')}
          value={protocol.value}
          options={protocolNames}
          onChange={(chosen) => {
            protocol.value = chosen
          }}
        />
      </div>
      <div
        onFocusOut={() => {
          finishedUrl.value = url.value
        }}
      >
        <TextField label={t('url')} value={url} placeholder="https://api.example.com/v1" required autofocus={!start} />
      </div>
      <TextField
        label={t('key')}
        value={key}
        type="password"
        placeholder={keysPage ? '' : t(saved?.hasKey ? 'keyKept' : 'keyOptional')}
        hint={keyHint}
        required={Boolean(keysPage)}
        autofocus={Boolean(first)}
      />
      <TextField label={t('model')} value={model} list={listId} hint={describe(list, suited.length)} />
      <datalist id={listId}>
        {suited.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <details class="more-fields">
        <summary>{t('more')}</summary>
        <div class="stack">
          <TextField label={words('name')} value={name} placeholder={usualName()} readOnly={Boolean(saved)} />
          {further.fields}
        </div>
      </details>
    </FormDialog>
  )
}

function describe({ loading, models, fault }: ModelList, count: number): string {
  if (fault) return wordFault(fault)
  return models ? t('listed', { count }) : t(loading ? 'listing' : 'waiting')
}

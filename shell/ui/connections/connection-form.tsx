import { type Signal, useSignal } from '@preact/signals'
import { List } from 'lucide-preact'
import type { JSX } from 'preact'
import { useId } from 'preact/hooks'
import type { Connection, ListedModel } from '../../../contracts/connection.ts'
import type { ModelSettings, Protocol } from '../../../contracts/model.ts'
import { call } from '../api/call.ts'
import { connections, refreshLists } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { FormDialog } from '../design/dialog.tsx'
import { SelectField, TextField } from '../design/field.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { useAction } from '../design/use-action.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { type Target, useConnectionTest } from './use-connection-test.tsx'

const t = defineTexts({
  add: ['Connect a model', '连接模型'],
  edit: ['Edit the connection', '编辑连接'],
  protocol: ['Protocol', '协议'],
  url: ['URL', '地址'],
  key: ['API key', 'API 密钥'],
  keyOptional: ['A local server needs none', '本地服务无需填写'],
  keyKept: ['Leave it empty to keep the saved key', '留空则沿用已保存的密钥'],
  model: ['Model', '模型'],
  listModels: ['List models', '获取模型列表'],
  listed: ['{count} found: choose one in the box.', '找到 {count} 个，请在输入框中选择。'],
  more: ['Name, limits and prices', '名称、上限和价格'],
  contextWindow: ['Context window (tokens)', '上下文窗口（token）'],
  maxOutputTokens: ['Longest reply (tokens)', '最长回复（token）'],
  inputPrice: ['Input, $ per million', '输入价格（美元/百万）'],
  outputPrice: ['Output, $ per million', '输出价格（美元/百万）'],
})

const protocolNames: [Protocol, string][] = [
  ['openai-chat', 'OpenAI Chat Completions'],
  ['openai-responses', 'OpenAI Responses'],
  ['anthropic', 'Anthropic Messages'],
]

const useText = (value: string | number | undefined): Signal<string> => useSignal(String(value ?? ''))
const numberIn = (field: Signal<string>): number | undefined => (field.value === '' ? undefined : Number(field.value))

export function ConnectionForm({ saved }: { saved?: Connection }): JSX.Element {
  const protocol = useSignal<Protocol>(saved?.protocol ?? 'openai-chat')
  const [name, url, key, model] = [useText(saved?.name), useText(saved?.url), useText(''), useText(saved?.model)]
  const [contextWindow, maxOutputTokens] = [useText(saved?.contextWindow), useText(saved?.maxOutputTokens)]
  const [inputPrice, outputPrice] = [useText(saved?.prices?.input), useText(saved?.prices?.output)]
  const listed = useSignal<ListedModel[]>()
  const listing = useAction()
  const listId = useId()

  /** What was typed, or else what the provider's list says of the model. */
  function settings(): ModelSettings {
    const known = listed.value?.find(({ id }) => id === model.value)
    const [input, output] = [numberIn(inputPrice), numberIn(outputPrice)]
    return {
      protocol: protocol.value,
      url: url.value,
      model: model.value.trim(),
      contextWindow: numberIn(contextWindow) ?? known?.contextWindow,
      maxOutputTokens: numberIn(maxOutputTokens),
      prices: input === undefined || output === undefined ? known?.prices : { ...saved?.prices, input, output },
    }
  }

  const target = (): Target => ({ name: saved?.name, access: { ...settings(), key: key.value || undefined } })
  const test = useConnectionTest(target)

  async function listModels(): Promise<void> {
    listed.value = await call('connection.models', target())
    model.value ||= listed.value[0]?.id ?? ''
  }

  async function save(): Promise<void> {
    const called = saved?.name ?? unusedName(name.value.trim() || model.value.trim())
    await call('connection.save', { ...settings(), name: called, key: key.value || undefined })
    await refreshLists()
  }

  const listButton = (
    <Button icon={List} busy={listing.busy.value} onClick={() => listing.run(listModels)}>
      {t('listModels')}
    </Button>
  )
  const choose = (chosen: Protocol): void => {
    protocol.value = chosen
  }
  const price = {
    type: 'number',
    min: 0,
    step: 'any',
    required: inputPrice.value !== '' || outputPrice.value !== '',
  } as const
  return (
    <FormDialog
      title={t(saved ? 'edit' : 'add')}
      submit={words('save')}
      onSubmit={save}
      extra={[test.button, listButton]}
    >
      <SelectField label={t('protocol')} value={protocol.value} options={protocolNames} onChange={choose} />
      <TextField label={t('url')} value={url} placeholder="https://api.openai.com/v1" required autofocus />
      <TextField
        label={t('key')}
        value={key}
        type="password"
        placeholder={t(saved?.hasKey ? 'keyKept' : 'keyOptional')}
      />
      <TextField
        label={t('model')}
        value={model}
        list={listId}
        hint={listed.value && t('listed', { count: listed.value.length })}
        required
      />
      <datalist id={listId}>
        {listed.value?.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <details class="more-fields">
        <summary>{t('more')}</summary>
        <div class="stack">
          <TextField label={words('name')} value={name} placeholder={model.value} readOnly={Boolean(saved)} />
          <div class="field-pair">
            <TextField label={t('contextWindow')} value={contextWindow} type="number" min={1} />
            <TextField label={t('maxOutputTokens')} value={maxOutputTokens} type="number" min={1} />
            <TextField label={t('inputPrice')} value={inputPrice} {...price} />
            <TextField label={t('outputPrice')} value={outputPrice} {...price} />
          </div>
        </div>
      </details>
      <FaultNotice fault={listing.fault.value} />
      {test.outcome}
    </FormDialog>
  )
}

/** Saving under a name that is taken would replace that connection. */
function unusedName(wanted: string): string {
  const taken = new Set(connections.data.value?.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`
  return name
}

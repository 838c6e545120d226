import { Pencil, Plug, Plus, Star, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Connection } from '../../../contracts/connection.ts'
import { call } from '../api/call.ts'
import { connections, refreshLists, status } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { confirmFirst, showDialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Menu, type MenuItem } from '../design/menu.tsx'
import { Badge, Empty, Notice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { Section } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { ConnectionForm } from './connection-form.tsx'
import { Offers } from './offers.tsx'
import { useConnectionTest } from './use-connection-test.tsx'

const t = defineTexts({
  title: ['Model connections', '模型连接'],
  add: ['Add a connection', '添加连接'],
  none: ['No connection is saved', '尚未保存任何连接'],
  keychain: ['Keys are kept in the system keychain.', '密钥保存在系统钥匙串中。'],
  keyFile: [
    'No keychain is in use, so keys are kept in a file that only you can read, and tools cannot.',
    '未使用系统钥匙串，密钥保存在仅你可读、工具无法读取的文件中。',
  ],
  environment: [
    '{model} at {url} comes from the environment, and wins over the default.',
    '{url} 上的 {model} 来自环境变量，优先于默认连接。',
  ],
  isDefault: ['Default', '默认'],
  images: ['Images', '图像'],
  makeDefault: ['Make it the default', '设为默认'],
  actions: ['Actions for {name}', '{name} 的操作'],
  removeTitle: ['Remove {name}?', '移除 {name}？'],
  removeHint: ['Its key is removed too. Conversations stay.', '其密钥也会被移除，对话不受影响。'],
})

export function Connections(): JSX.Element {
  const { keys, model } = status.data.value ?? {}
  const add = (
    <Button icon={Plus} tone="primary" onClick={() => showDialog(<ConnectionForm />)}>
      {t('add')}
    </Button>
  )
  return (
    <Section title={t('title')} about={keys && t(keys.kind === 'keychain' ? 'keychain' : 'keyFile')} action={add}>
      {model && !model.name && <Notice tone="info">{t('environment', { model: model.model, url: model.url })}</Notice>}
      <Loaded from={connections}>
        {(all) => (
          <div class="card rows">
            {all.length === 0 && <Empty icon={Plug} title={t('none')} />}
            {all.map((connection) => (
              <ConnectionRow key={connection.name} connection={connection} />
            ))}
          </div>
        )}
      </Loaded>
      <Offers />
    </Section>
  )
}

function ConnectionRow({ connection }: { connection: Connection }): JSX.Element {
  const { name, model, url, isDefault } = connection
  const test = useConnectionTest(name)
  const forImages = connection.protocol === 'openai-images'
  const remove = (): Promise<void> => call('connection.remove', { name }).then(refreshLists)
  const makeDefault = (): void => attempt(call('connection.setDefault', { name }).then(refreshLists))
  const items = (): MenuItem[] => [
    { label: words('edit'), icon: Pencil, run: () => showDialog(<ConnectionForm saved={connection} />) },
    ...(isDefault || forImages ? [] : [{ label: t('makeDefault'), icon: Star, run: makeDefault }]),
    {
      label: words('remove'),
      icon: Trash2,
      danger: true,
      run: () => confirmFirst(t('removeTitle', { name }), t('removeHint'), words('remove'), remove),
    },
  ]
  return (
    <div class="stack">
      <div class="row">
        <div class="grow">
          <div class="row">
            <h3 class="clipped">{name}</h3>
            {isDefault && <Badge tone="good">{t('isDefault')}</Badge>}
            {forImages && <Badge>{t('images')}</Badge>}
          </div>
          <p class="clipped muted small">
            {model} · {url}
          </p>
        </div>
        {test.button}
        <Menu label={t('actions', { name })} items={items} />
      </div>
      {test.outcome}
    </div>
  )
}

import './first-run.css'
import type { JSX } from 'preact'
import { type Preset, presets } from '../../../contracts/presets.ts'
import { connections } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Notice } from '../design/notice.tsx'
import { defineTexts } from '../language/texts.ts'
import { ConnectionForm } from './connection-form.tsx'
import { Offers } from './offers.tsx'
import { presetLabel } from './preset-label.ts'

const t = defineTexts({
  title: ['Connect a model', '连接模型'],
  providers: ['Paste a key from a provider', '粘贴服务商的密钥'],
  other: ['Another server…', '其他服务…'],
  noDefault: [
    'None of your connections is the default. Choose one below, or make one the default in Settings.',
    '现有连接都不是默认连接。请在下方选择一个，或在设置中指定默认连接。',
  ],
})

const hosted = presets.filter(({ protocol, hostVariable }) => protocol !== 'openai-images' && !hostVariable)

/** The ways to a first model. */
export function FirstRun(): JSX.Element {
  const open = (preset?: Preset) => () => showDialog(<ConnectionForm preset={preset} />)
  const hasOthers = connections.data.value?.some(
    ({ protocol, isDefault }) => protocol !== 'openai-images' && !isDefault,
  )
  return (
    <section class="first-run stack" aria-label={t('title')}>
      {hasOthers && <Notice tone="info">{t('noDefault')}</Notice>}
      <Offers />
      <h3>{t('providers')}</h3>
      <div class="first-run-presets">
        {hosted.map((preset) => (
          <Button key={preset.id} onClick={open(preset)}>
            {presetLabel(preset)}
          </Button>
        ))}
        <Button onClick={open()}>{t('other')}</Button>
      </div>
    </section>
  )
}

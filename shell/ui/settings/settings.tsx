import './settings.css'
import type { JSX } from 'preact'
import { Connections } from '../connections/connections.tsx'
import { lazy } from '../design/lazy.tsx'
import { Tabs } from '../design/tabs.tsx'
import { View } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import { go } from '../route.ts'
import { General } from './general.tsx'
import { TurnLimits } from './limits.tsx'
import { Prompts } from './prompts.tsx'

const t = defineTexts({
  title: ['Settings', '设置'],
  connections: ['Connections', '模型连接'],
  limits: ['Limits', '上限'],
  prompts: ['Prompts', '提示词'],
  usage: ['Usage', '用量'],
  general: ['General', '通用'],
})

const Usage = lazy(async () => (await import('../usage/usage.tsx')).Usage)

const pages = { connections: Connections, limits: TurnLimits, prompts: Prompts, usage: Usage, general: General }
type Tab = keyof typeof pages

export function Settings({ tab }: { tab: string | undefined }): JSX.Element {
  const names = Object.keys(pages) as Tab[]
  const current = names.find((name) => name === tab) ?? 'connections'
  const Page = pages[current]
  return (
    <View title={t('title')}>
      <Tabs
        label={t('title')}
        value={current}
        options={names.map((name) => [name, t(name)])}
        onChange={(name) => go('settings', name)}
      >
        <div class="sheet">
          <Page />
        </div>
      </Tabs>
    </View>
  )
}

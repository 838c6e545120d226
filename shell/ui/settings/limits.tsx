import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import type { Limits } from '../../../contracts/supervision.ts'
import { call } from '../api/call.ts'
import { settings } from '../api/lists.ts'
import { useResource } from '../api/use-resource.ts'
import { Button } from '../design/button.tsx'
import { Loaded } from '../design/loaded.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { toast } from '../design/toasts.tsx'
import { useAction } from '../design/use-action.ts'
import { Section } from '../design/view.tsx'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { SettingRow } from './setting-row.tsx'

const t = defineTexts({
  title: ['Limits for each turn', '每轮上限'],
  about: [
    'A turn that reaches a limit stops, and says which. An empty field means the built-in one.',
    '达到上限时，该轮会停止并说明原因。留空则使用内置值。',
  ],
  modelCalls: ['Model calls', '模型调用次数'],
  toolCalls: ['Tool calls', '工具调用次数'],
  timeMs: ['Time in minutes', '时间（分钟）'],
  tokens: ['Tokens', 'Token 数'],
  money: ['Cost in US dollars', '费用（美元）'],
  builtIn: ['Built in: {value}', '内置值：{value}'],
  none: ['No limit', '不限'],
  tokensNote: ['Input and output, over all calls', '所有调用的输入与输出之和'],
  moneyNote: ["Needs the connection's prices", '需要为连接填写价格'],
  reset: ['Use the built-in limits', '恢复内置值'],
  saved: ['The limits are saved.', '上限已保存。'],
})

const largest = 2 ** 31 - 1

/** `unit` is how much of the limit a typed 1 stands for. */
const fields = [
  { name: 'modelCalls', unit: 1, min: 1, step: 1, note: undefined },
  { name: 'toolCalls', unit: 1, min: 0, step: 1, note: undefined },
  { name: 'timeMs', unit: 60_000, min: 0.01, step: 'any', note: undefined },
  { name: 'tokens', unit: 1, min: 1, step: 1, note: 'tokensNote' },
  { name: 'money', unit: 1, min: 0, step: 'any', note: 'moneyNote' },
] as const

export function TurnLimits(): JSX.Element {
  const builtIn = useResource(() => call('settings.builtInLimits', {}), [])
  return (
    <Section title={t('title')} about={t('about')}>
      <Loaded from={builtIn}>
        {(usual) => <Loaded from={settings}>{({ limits }) => <LimitsForm own={limits} builtIn={usual} />}</Loaded>}
      </Loaded>
    </Section>
  )
}

/** Only the fields that were typed in are sent, so the others follow what another window sets. */
function LimitsForm({ own, builtIn }: { own: Limits; builtIn: Limits }): JSX.Element {
  const typed = useSignal<Partial<Record<keyof Limits, string>>>({})
  const { busy, fault, run } = useAction()

  const change = (set: Limits, reset: string[]): Promise<void> =>
    run(async () => {
      await call('settings.setLimits', { set, reset })
      await settings.refresh()
      typed.value = {}
      toast('good', t('saved'))
    })

  function save(event: Event): void {
    event.preventDefault()
    const given = fields.filter(({ name }) => typed.value[name])
    const set = Object.fromEntries(given.map(({ name, unit }) => [name, Number(typed.value[name]) * unit]))
    void change(set, Object.keys(typed.value))
  }

  return (
    <form class="stack" onSubmit={save}>
      <div class="card rows">
        {fields.map(({ name, unit, min, step, note }) => {
          const [mine, usual] = [own[name], builtIn[name]]
          const value = usual === undefined ? t('none') : formatNumber(usual / unit)
          const onInput = (event: { currentTarget: HTMLInputElement }): void => {
            typed.value = { ...typed.value, [name]: event.currentTarget.value }
          }
          return (
            <SettingRow key={name} title={t(name)} about={t('builtIn', { value }) + (note ? ` · ${t(note)}` : '')}>
              <input
                class="control"
                type="number"
                aria-label={t(name)}
                placeholder={value}
                {...{ min, step, onInput }}
                max={Math.floor(largest / unit)}
                value={typed.value[name] ?? (mine === undefined ? '' : String(mine / unit))}
              />
            </SettingRow>
          )
        })}
      </div>
      <FaultNotice fault={fault.value} />
      <div class="row">
        <span class="grow" />
        <Button disabled={Object.keys(own).length === 0} onClick={() => change({}, Object.keys(own))}>
          {t('reset')}
        </Button>
        <Button type="submit" tone="primary" busy={busy.value} disabled={Object.keys(typed.value).length === 0}>
          {words('save')}
        </Button>
      </div>
    </form>
  )
}

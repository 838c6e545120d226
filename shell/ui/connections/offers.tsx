import { useSignal } from '@preact/signals'
import { KeyRound, Laptop } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import type { Offer } from '../../../contracts/connection.ts'
import { presetNamed } from '../../../contracts/presets.ts'
import { call } from '../api/call.ts'
import { connections, refreshLists } from '../api/lists.ts'
import { useResource } from '../api/use-resource.ts'
import { Button } from '../design/button.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { toast } from '../design/toasts.tsx'
import { useAction } from '../design/use-action.ts'
import { defineTexts } from '../language/texts.ts'
import { presetLabel } from './preset-label.ts'

const t = defineTexts({
  found: ['Found on this computer', '在这台电脑上找到'],
  key: ['The key in {variable}, for {host}', '{variable} 中的密钥，用于 {host}'],
  running: ['Running at {host}, with {model}', '正在 {host} 运行，可用 {model}'],
  noModel: ['Running at {host}, but it has no chat model yet', '正在 {host} 运行，但还没有对话模型'],
  use: ['Use', '使用'],
  useNamed: ['Use {name}', '使用 {name}'],
  connected: ['Connected to {model}.', '已连接到 {model}。'],
})

/** The keys in the server's environment and the local servers that are not connected yet, each a click away. */
export function Offers(): JSX.Element | null {
  const found = useResource(() => call('connection.discover', {}), [])
  const { busy, fault, run } = useAction()
  const chosen = useSignal('')
  // The user may have left to start a server.
  useEffect(() => {
    addEventListener('focus', found.refresh)
    return () => removeEventListener('focus', found.refresh)
  }, [found])

  async function adopt(preset: string): Promise<void> {
    chosen.value = preset
    const { model } = await call('connection.adopt', { preset })
    toast('good', t('connected', { model }))
    await refreshLists()
  }

  const taken = connections.data.value?.filter(({ protocol }) => protocol !== 'openai-images').map(({ url }) => url)
  const offers = found.data.value?.filter(({ url }) => !taken?.includes(url))
  if (!offers?.length) return null
  return (
    <>
      <h3>{t('found')}</h3>
      <ul class="card rows">
        {offers.map((offer) => {
          const preset = presetNamed(offer.preset)
          const name = preset ? presetLabel(preset) : offer.preset
          const Icon = offer.variable ? KeyRound : Laptop
          return (
            <li key={offer.preset} class="row">
              <Icon size={16} class="muted" />
              <div class="grow">
                <strong>{name}</strong>
                <p class="muted small">{describe(offer)}</p>
              </div>
              <Button
                tone="primary"
                aria-label={t('useNamed', { name })}
                busy={busy.value && chosen.value === offer.preset}
                disabled={busy.value || !(offer.variable ?? offer.model)}
                onClick={() => run(() => adopt(offer.preset))}
              >
                {t('use')}
              </Button>
            </li>
          )
        })}
      </ul>
      <FaultNotice fault={fault.value} />
    </>
  )
}

function describe({ url, variable, model }: Offer): string {
  const { host } = new URL(url)
  if (variable) return t('key', { variable, host })
  return model ? t('running', { host, model }) : t('noModel', { host })
}

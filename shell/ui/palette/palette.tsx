import './palette.css'
import { useSignal } from '@preact/signals'
import { MessageSquare, Search, SearchX } from 'lucide-preact'
import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'
import type { OutputOf } from '../../../contracts/actor.ts'
import type { Api } from '../../../contracts/api.ts'
import { call } from '../api/call.ts'
import { conversations } from '../api/lists.ts'
import { Resource } from '../api/resource.ts'
import { availableCommands } from '../commands.ts'
import { closeDialog, Modal } from '../design/dialog.tsx'
import { Loading } from '../design/loaded.tsx'
import { Empty, FaultNotice } from '../design/notice.tsx'
import { type Option, useOptions } from '../design/options.tsx'
import { formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { go } from '../route.ts'
import { describeShortcut } from '../shortcuts.ts'

const t = defineTexts({
  title: ['Search and commands', '搜索和命令'],
  placeholder: ['Search all conversations, or type a command', '搜索所有对话，或输入命令'],
  results: ['Results', '结果'],
  nothing: ['Nothing was found', '没有找到结果'],
  archived: ['Archived · {when}', '已归档 · {when}'],
})

type Hit = OutputOf<Api['archive.search']>[number]

const recentShown = 5

export function Palette(): JSX.Element {
  const typed = useSignal('')
  const query = typed.value.trim()
  const found = useMemo(
    () =>
      new Resource(async () => {
        const asked = typed.peek().trim()
        return { asked, hits: await call('archive.search', { query: asked, limit: 30 }) }
      }),
    [],
  )
  const { asked, hits = [] } = found.data.value ?? {}
  const all = query ? [...commandsFor(query), ...hits.map(hitOption)] : [...recent(), ...commandsFor('')]
  const options = all.map((option) => ({ ...option, run: () => closeThen(option.run) }))
  const { list, attributes, takeKey } = useOptions(t('results'), options)

  function onInput(event: { currentTarget: HTMLInputElement }): void {
    typed.value = event.currentTarget.value
    void found.refresh()
  }
  const nothing = asked === query ? <Empty icon={SearchX} title={t('nothing')} /> : <Loading />
  return (
    <Modal label={t('title')} kind="palette">
      <div class="row palette-box">
        <Search size={16} class="muted" />
        <input
          class="grow"
          aria-label={t('title')}
          placeholder={t('placeholder')}
          maxLength={200}
          value={typed.value}
          onInput={onInput}
          onKeyDown={takeKey}
          {...attributes}
        />
      </div>
      <FaultNotice fault={found.fault.value} />
      {list ?? (!found.fault.value && nothing)}
    </Modal>
  )
}

/** The dialog gives the focus back as it closes, so what comes next waits for that. */
function closeThen(run: () => void): void {
  closeDialog()
  setTimeout(run)
}

function commandsFor(query: string): Option[] {
  return availableCommands()
    .filter(({ name, label }) => name !== 'search' && `${label} /${name}`.toLowerCase().includes(query.toLowerCase()))
    .map(({ name, label, icon, shortcut, run }) => ({
      key: name,
      label,
      icon,
      run,
      note: shortcut && describeShortcut(shortcut),
    }))
}

function recent(): Option[] {
  return (conversations.data.value ?? [])
    .toSorted((a, b) => b.updatedAt - a.updatedAt)
    .slice(0, recentShown)
    .map(({ id, title, updatedAt }) => ({
      key: id,
      icon: MessageSquare,
      label: title,
      note: formatWhen(updatedAt),
      run: () => go('chat', id),
    }))
}

function hitOption({ conversationId, turnId, role, title, archived, before, match, after, at }: Hit): Option {
  const excerpt = (
    <>
      {before}
      <mark>{match}</mark>
      {after}
    </>
  )
  return {
    key: `${conversationId} ${turnId} ${role}`,
    icon: MessageSquare,
    label: turnId ? title : excerpt,
    detail: turnId && excerpt,
    note: archived ? t('archived', { when: formatWhen(at) }) : formatWhen(at),
    run: () => go('chat', conversationId, ...(turnId ? [turnId] : [])),
  }
}

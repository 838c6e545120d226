import { FileDiff, FileMinus, FilePen, FilePlus, Redo2, Undo2 } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import type { TurnChanges } from '../../../contracts/file-changes.ts'
import { call } from '../api/call.ts'
import { useResource } from '../api/use-resource.ts'
import { isWorking, type LiveView } from '../chat/apply-event.ts'
import { revert } from '../chat/revert.tsx'
import { Button } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Badge, Empty, FaultNotice } from '../design/notice.tsx'
import { useAction } from '../design/use-action.ts'
import { formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { DiffDialog } from './diff.tsx'

const t = defineTexts({
  none: ['No file has been changed', '还没有修改任何文件'],
  about: ['What the agent changes is listed here, and can be undone.', '智能体修改的文件会列在这里，并且可以撤销。'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  undone: ['Undone', '已撤销'],
  more: ['and {count} more', '以及另外 {count} 个'],
  added: ['Added', '新增'],
  changed: ['Changed', '修改'],
  deleted: ['Deleted', '删除'],
})

const icons = { added: FilePlus, changed: FilePen, deleted: FileMinus }

export function Changes({ view }: { view: LiveView }): JSX.Element {
  const { id: conversationId, projectId, messages } = view
  const turns = useResource(
    () => call('checkpoint.list', { projectId, conversationId }),
    [conversationId],
    'conversations',
  )
  const endedCalls = messages.at(-1)?.parts?.filter((part) => part.type === 'tool' && part.status !== 'running').length
  useEffect(() => void (endedCalls && turns.refresh()), [endedCalls])
  const { busy, fault, run } = useAction()
  const go = (direction: 'undo' | 'redo') => (): Promise<void> =>
    run(() => revert(conversationId, direction).then(turns.refresh))
  const isBusy = busy.value || isWorking(view)

  return (
    <Loaded from={turns}>
      {(all) =>
        all.length === 0 ? (
          <Empty icon={FileDiff} title={t('none')}>
            {t('about')}
          </Empty>
        ) : (
          <div class="stack">
            <div class="row">
              <Button icon={Undo2} disabled={isBusy || all.every(({ undone }) => undone)} onClick={go('undo')}>
                {t('undo')}
              </Button>
              <Button icon={Redo2} disabled={isBusy || !all.some(({ undone }) => undone)} onClick={go('redo')}>
                {t('redo')}
              </Button>
            </div>
            <FaultNotice fault={fault.value} />
            <ol class="activity">
              {all.map((turn) => (
                <TurnFiles key={turn.turnId} view={view} turn={turn} />
              ))}
            </ol>
          </div>
        )
      }
    </Loaded>
  )
}

function TurnFiles({
  view,
  turn: { turnId, at, undone, files, more },
}: {
  view: LiveView
  turn: TurnChanges
}): JSX.Element {
  const { id: conversationId, projectId, messages } = view
  const prompt = messages.find((message) => message.turnId === turnId)?.text.slice(0, 100)
  const show = (path: string): void => showDialog(<DiffDialog {...{ projectId, conversationId, turnId, path }} />)
  return (
    <li>
      <div class="row">
        <h2 class="grow clipped changes-title">{prompt || formatWhen(at)}</h2>
        {undone && <Badge tone="warn">{t('undone')}</Badge>}
      </div>
      {files.map(({ path, kind }) => {
        const Icon = icons[kind]
        return (
          <button
            key={path}
            type="button"
            class="changed-file"
            data-kind={kind}
            title={path}
            onClick={() => show(path)}
          >
            <Icon size={14} aria-label={t(kind)} />
            <code class="clipped">{path}</code>
          </button>
        )
      })}
      {more > 0 && <p class="muted small">{t('more', { count: more })}</p>}
    </li>
  )
}

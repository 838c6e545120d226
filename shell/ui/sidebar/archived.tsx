import { Archive, ArchiveRestore } from 'lucide-preact'
import type { JSX } from 'preact'
import { call } from '../api/call.ts'
import { useResource } from '../api/use-resource.ts'
import { IconButton } from '../design/button.tsx'
import { closeDialog, Dialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Empty } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { addressOf } from '../route.ts'

const t = defineTexts({
  title: ['Archived conversations', '已归档的对话'],
  none: ['Nothing is archived', '没有已归档的对话'],
  about: ['What an edit or a retry replaces is kept here too.', '被编辑或重试替换掉的内容也会保存在这里。'],
  restore: ['Take {title} out of the archive', '取消归档“{title}”'],
})

export function Archived(): JSX.Element {
  const archived = useResource(() => call('conversation.list', { archived: true, limit: 1000 }), [], 'conversations')
  const restore = (conversationId: string): void =>
    attempt(call('conversation.update', { conversationId, archived: false }))
  return (
    <Dialog title={t('title')}>
      <Loaded from={archived}>
        {(all) => (
          <div class="card rows">
            {all.length === 0 && (
              <Empty icon={Archive} title={t('none')}>
                {t('about')}
              </Empty>
            )}
            {all.map(({ id, title, updatedAt }) => (
              <div key={id} class="row">
                <a class="grow clipped" href={addressOf('chat', id)} onClick={closeDialog}>
                  {title}
                </a>
                <time class="muted small">{formatWhen(updatedAt)}</time>
                <IconButton icon={ArchiveRestore} label={t('restore', { title })} onClick={() => restore(id)} />
              </div>
            ))}
          </div>
        )}
      </Loaded>
    </Dialog>
  )
}

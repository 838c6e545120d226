import type { Direction } from '../../../contracts/checkpoint.ts'
import { call } from '../api/call.ts'
import { Dialog, showDialog } from '../design/dialog.tsx'
import { toast } from '../design/toasts.tsx'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  done: [
    'Files restored: {restored}. Files deleted: {deleted}.',
    '已恢复 {restored} 个文件，已删除 {deleted} 个文件。',
  ],
  someLeft: ['Some files were left as they are', '部分文件保持原样'],
  changed_since: ['Changed since', '此后又被修改'],
  other_turn: ['Changed by another turn too', '同时被另一轮修改'],
  too_large: ['Too large to save', '过大而未保存'],
  not_saved: ['Ignored, or a repository too large to save', '被忽略，或是过大而未保存的 Git 仓库'],
  not_empty: ['It still holds other files', '其中仍有其他文件'],
  unknown: ['Perhaps not changed by this turn', '无法确定是否由本轮修改'],
})

/** Undoes or redoes file changes, and tells the user what came of it. */
export async function revert(conversationId: string, direction: Direction): Promise<void> {
  const { restored, deleted, left } = await call(`conversation.${direction}`, { conversationId })
  const done = t('done', { restored: restored.length, deleted: deleted.length })
  if (left.length === 0) return toast('good', done)
  showDialog(
    <Dialog title={t('someLeft')}>
      <div class="stack">
        <p class="muted">{done}</p>
        <ul class="card rows">
          {left.map(({ path, reason }) => (
            <li key={path} class="row">
              <code class="grow">{path}</code>
              <span class="muted">{t(reason)}</span>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>,
  )
}

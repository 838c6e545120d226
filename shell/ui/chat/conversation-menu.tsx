import { useSignal } from '@preact/signals'
import { Pencil, Redo2, Shrink, Trash2, Undo2 } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Conversation } from '../../../contracts/conversation.ts'
import { call } from '../api/call.ts'
import { conversations } from '../api/lists.ts'
import { confirmFirst, FormDialog, showDialog } from '../design/dialog.tsx'
import { TextField } from '../design/field.tsx'
import type { MenuItem } from '../design/menu.tsx'
import { attempt, toast } from '../design/toasts.tsx'
import { formatCount } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { go, route } from '../route.ts'
import { revert } from './revert.tsx'

const t = defineTexts({
  rename: ['Rename', '重命名'],
  title: ['Title', '标题'],
  undo: ['Undo the last changes', '撤销最近的修改'],
  redo: ['Redo', '重做'],
  compact: ['Compact', '压缩对话'],
  compacting: ['Compacting the conversation…', '正在压缩对话…'],
  compacted: ['About {before} tokens became {after}.', '约 {before} 个 token 已压缩为 {after} 个。'],
  deleteTitle: ['Delete “{title}”?', '删除“{title}”？'],
  deleteHint: [
    "Its messages and checkpoints are deleted for good. The project's files stay.",
    '其消息和检查点将被永久删除，项目文件不受影响。',
  ],
})

export function conversationMenu({ id: conversationId, title }: Conversation): MenuItem[] {
  async function compact(): Promise<void> {
    toast('info', t('compacting'))
    const { tokensBefore, tokensAfter } = await call('conversation.compact', { conversationId })
    toast('good', t('compacted', { before: formatCount(tokensBefore), after: formatCount(tokensAfter) }))
  }
  async function remove(): Promise<void> {
    await call('conversation.delete', { conversationId })
    if (route.value[1] === conversationId) go('new')
    await conversations.refresh()
  }
  return [
    {
      label: t('rename'),
      icon: Pencil,
      run: () => showDialog(<Rename conversationId={conversationId} title={title} />),
    },
    { label: t('undo'), icon: Undo2, run: () => attempt(revert(conversationId, 'undo')) },
    { label: t('redo'), icon: Redo2, run: () => attempt(revert(conversationId, 'redo')) },
    { label: t('compact'), icon: Shrink, run: () => attempt(compact()) },
    {
      label: words('delete'),
      icon: Trash2,
      danger: true,
      run: () => confirmFirst(t('deleteTitle', { title }), t('deleteHint'), words('delete'), remove),
    },
  ]
}

function Rename({ conversationId, title }: { conversationId: string; title: string }): JSX.Element {
  const typed = useSignal(title)
  const save = (): Promise<void> =>
    call('conversation.update', { conversationId, title: typed.value }).then(conversations.refresh)
  return (
    <FormDialog title={t('rename')} submit={words('save')} onSubmit={save}>
      <TextField label={t('title')} value={typed} required autofocus />
    </FormDialog>
  )
}

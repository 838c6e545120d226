import { useSignal } from '@preact/signals'
import { Archive, ArchiveRestore, Braces, FileDown, Pencil, Pin, PinOff, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Conversation } from '../../../contracts/conversation.ts'
import { call } from '../api/call.ts'
import { conversations } from '../api/lists.ts'
import type { Command } from '../commands.ts'
import { confirmFirst, FormDialog, showDialog } from '../design/dialog.tsx'
import { TextField } from '../design/field.tsx'
import { attempt } from '../design/toasts.tsx'
import { download } from '../download.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { go, route } from '../route.ts'

const t = defineTexts({
  rename: ['Rename', '重命名'],
  title: ['Title', '标题'],
  pin: ['Pin', '置顶'],
  unpin: ['Unpin', '取消置顶'],
  archive: ['Archive', '归档'],
  unarchive: ['Take out of the archive', '取消归档'],
  markdown: ['Export as Markdown', '导出为 Markdown'],
  json: ['Export as JSON', '导出为 JSON'],
  deleteTitle: ['Delete “{title}”?', '删除“{title}”？'],
  deleteHint: [
    "Its messages, their replaced versions, artifacts and checkpoints are deleted for good. The project's files stay.",
    '其消息、被替换的旧版本、产物和检查点将被永久删除，项目文件不受影响。',
  ],
})

function update(
  conversationId: string,
  changes: Partial<Pick<Conversation, 'title' | 'pinned' | 'archived'>>,
): Promise<void> {
  return call('conversation.update', { conversationId, ...changes }).then(conversations.refresh)
}

/** What can be done to any conversation, open or not. */
export function conversationMenu({ id: conversationId, projectId, title, pinned, archived }: Conversation): Command[] {
  async function exportAs(format: 'markdown' | 'json'): Promise<void> {
    const { name, text } = await call('archive.export', { conversationId, format })
    download(name, text)
  }
  async function remove(): Promise<void> {
    await call('conversation.delete', { conversationId })
    if (route.value[1] === conversationId) go('new', projectId)
    await conversations.refresh()
  }
  const confirmDelete = (): void => confirmFirst(t('deleteTitle', { title }), t('deleteHint'), words('delete'), remove)
  return [
    {
      name: 'rename',
      label: t('rename'),
      icon: Pencil,
      run: () => showDialog(<Rename conversationId={conversationId} title={title} />),
    },
    {
      name: 'pin',
      label: t(pinned ? 'unpin' : 'pin'),
      icon: pinned ? PinOff : Pin,
      run: () => attempt(update(conversationId, { pinned: !pinned })),
    },
    {
      name: 'archive',
      label: t(archived ? 'unarchive' : 'archive'),
      icon: archived ? ArchiveRestore : Archive,
      run: () => attempt(update(conversationId, { archived: !archived })),
    },
    { name: 'export', label: t('markdown'), icon: FileDown, run: () => attempt(exportAs('markdown')) },
    { name: 'json', label: t('json'), icon: Braces, run: () => attempt(exportAs('json')) },
    { name: 'delete', label: words('delete'), icon: Trash2, danger: true, run: confirmDelete },
  ]
}

function Rename({ conversationId, title }: { conversationId: string; title: string }): JSX.Element {
  const typed = useSignal(title)
  return (
    <FormDialog
      title={t('rename')}
      submit={words('save')}
      onSubmit={() => update(conversationId, { title: typed.value })}
    >
      <TextField label={t('title')} value={typed} required autofocus />
    </FormDialog>
  )
}

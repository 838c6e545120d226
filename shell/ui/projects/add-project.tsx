import { useSignal } from '@preact/signals'
import { FolderOpen } from 'lucide-preact'
import type { JSX } from 'preact'
import { call } from '../api/call.ts'
import { projects } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { FormDialog } from '../design/dialog.tsx'
import { TextField } from '../design/field.tsx'
import { canPick, pickPath } from '../desktop.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { go } from '../route.ts'

const t = defineTexts({
  title: ['Add a project', '添加项目'],
  folder: ['Folder', '文件夹'],
  browse: ['Browse…', '浏览…'],
  hint: [
    'The full path. The agent can change files only in this folder, and each turn can be undone.',
    '请填写完整路径。智能体只能修改此文件夹中的文件，且每一轮修改都可以撤销。',
  ],
})

export function AddProject(): JSX.Element {
  const folder = useSignal('')
  async function add(): Promise<void> {
    // Windows copies a path with quotes round it.
    const { id } = await call('project.add', { folder: folder.value.trim().replace(/^"(.*)"$/, '$1') })
    await projects.refresh()
    go('new', id)
  }
  async function browse(): Promise<void> {
    folder.value = (await pickPath('folder')) ?? folder.value
  }
  const browseButton = canPick && (
    <Button icon={FolderOpen} onClick={browse}>
      {t('browse')}
    </Button>
  )
  return (
    <FormDialog title={t('title')} submit={words('add')} onSubmit={add} extra={browseButton}>
      <TextField label={t('folder')} hint={t('hint')} value={folder} required autofocus />
    </FormDialog>
  )
}

import { useSignal } from '@preact/signals'
import { Folder, FolderOpen } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect } from 'preact/hooks'
import { call } from '../api/call.ts'
import { projects } from '../api/lists.ts'
import { useResource } from '../api/use-resource.ts'
import { Button } from '../design/button.tsx'
import { FormDialog } from '../design/dialog.tsx'
import { TextField } from '../design/field.tsx'
import { canPick, pickPath } from '../desktop.ts'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'
import { go } from '../route.ts'
import './add-project.css'

const t = defineTexts({
  title: ['Add a project', '添加项目'],
  folder: ['Folder', '文件夹'],
  browse: ['Browse…', '浏览…'],
  inside: ['Folders', '文件夹列表'],
  hint: [
    'Type its path, or find it below. The agent can change files only in this folder, and each turn can be undone.',
    '输入路径，或在下方逐级选择。智能体只能修改此文件夹中的文件，且每一轮修改都可以撤销。',
  ],
})

export function AddProject(): JSX.Element {
  const folder = useSignal('')
  // Windows copies a path with quotes round it.
  const typed = (): string => folder.value.trim().replace(/^"(.*)"$/, '$1')
  const completions = useResource(() => call('project.folders', { typed: typed() }), [])
  useEffect(() => void completions.refresh(), [folder.value])

  async function add(): Promise<void> {
    const { id } = await call('project.add', { folder: typed() })
    await projects.refresh()
    go('new', id)
  }
  function choose(path: string | undefined): void {
    folder.value = path ?? folder.value
    document.querySelector<HTMLElement>('dialog input')?.focus()
  }
  const browseButton = canPick && (
    <Button icon={FolderOpen} onClick={() => pickPath('folder').then(choose)}>
      {t('browse')}
    </Button>
  )
  return (
    <FormDialog title={t('title')} submit={words('add')} onSubmit={add} extra={browseButton}>
      <TextField label={t('folder')} hint={t('hint')} value={folder} required autofocus />
      <ul class="card folder-list" aria-label={t('inside')}>
        {completions.data.value?.map((path) => (
          <li key={path}>
            <button type="button" class="row" onClick={() => choose(path)}>
              <Folder size={15} class="muted" />
              <span class="clipped">{path.split(/[\\/]/).at(-2)}</span>
            </button>
          </li>
        ))}
      </ul>
    </FormDialog>
  )
}

import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import type { Project } from '../../../contracts/project.ts'
import { call } from '../api/call.ts'
import { projects } from '../api/lists.ts'
import { Button } from '../design/button.tsx'
import { confirmFirst, FormDialog } from '../design/dialog.tsx'
import { CheckField, TextField } from '../design/field.tsx'
import { defineTexts } from '../language/texts.ts'
import { words } from '../language/words.ts'

const t = defineTexts({
  title: ['Project settings', '项目设置'],
  machine: ['Give it the whole machine', '允许访问整台电脑'],
  machineHint: [
    'Commands then run unconfined: they can read and change all that you can, your credentials too.',
    '命令将不受限制地运行：可以读取和修改你有权访问的一切，包括你的凭据。',
  ],
  network: ['Let web fetch reach private addresses', '允许网页抓取访问内网地址'],
  networkHint: ['This machine and your local network.', '包括本机和局域网。'],
  removeTitle: ['Remove {name}?', '移除 {name}？'],
  removeHint: ['Troupe forgets the project. Its folder stays as it is.', 'Troupe 将不再记录该项目，其文件夹保持不变。'],
})

export function ProjectSettings({ project }: { project: Project }): JSX.Element {
  const { id } = project
  const name = useSignal(project.name)
  const wholeMachine = useSignal(project.access === 'machine')
  const privateNetwork = useSignal(project.privateNetwork)

  async function save(): Promise<void> {
    const access = wholeMachine.value ? 'machine' : 'project'
    await call('project.update', { id, name: name.value, access, privateNetwork: privateNetwork.value })
    await projects.refresh()
  }
  const remove = (): void =>
    confirmFirst(t('removeTitle', { name: project.name }), t('removeHint'), words('remove'), () =>
      call('project.remove', { id }).then(projects.refresh),
    )

  return (
    <FormDialog
      title={t('title')}
      submit={words('save')}
      onSubmit={save}
      extra={<Button onClick={remove}>{words('remove')}</Button>}
    >
      <TextField label={words('name')} hint={project.folder} value={name} required />
      <CheckField label={t('machine')} hint={t('machineHint')} value={wholeMachine} />
      <CheckField label={t('network')} hint={t('networkHint')} value={privateNetwork} />
    </FormDialog>
  )
}

import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { Fault } from '../../../contracts/fault.ts'
import { projects, refreshLists, status } from '../api/lists.ts'
import type { Message } from '../composer/attachments.ts'
import { Composer } from '../composer/composer.tsx'
import { Select } from '../design/field.tsx'
import { lazy } from '../design/lazy.tsx'
import { FaultNotice } from '../design/notice.tsx'
import { View } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import logo from '../logo.svg'
import { preference } from '../preference.ts'
import { go } from '../route.ts'
import { ModelPicker } from './model-picker.tsx'
import { send } from './send.ts'

const t = defineTexts({
  title: ['New chat', '新对话'],
  greeting: ['What shall we work on?', '今天想做点什么？'],
  about: [
    'The agent reads, edits and runs things in the project that you choose. Each turn can be undone.',
    '智能体会在你选择的项目中读取、修改文件并运行命令，每一轮修改都可以撤销。',
  ],
  noModel: ['Connect a model above first. Your message stays here.', '请先在上方连接一个模型，你的消息会保留在这里。'],
  project: ['Project', '项目'],
  workspace: ['Default workspace', '默认工作区'],
})

const FirstRun = lazy(async () => (await import('../connections/first-run.tsx')).FirstRun)

const lastProjectId = preference('lastProject', '')

/** Without a project it takes the one that was used last, and the empty id stands for the default workspace. */
export function NewChat({ projectId: asked }: { projectId: string | undefined }): JSX.Element {
  const wanted = asked ?? lastProjectId.value
  const projectId = projects.data.value?.some(({ id }) => id === wanted) === false ? '' : wanted
  const connection = useSignal<string | null>(null)
  const choices = (projects.data.value ?? []).map(({ id, name }) => [id, name] as const)

  async function start(message: Message): Promise<void> {
    if (status.data.value?.model === null && connection.value === null) {
      throw new Fault({ code: 'page.noModel', message: t('noModel'), details: {} })
    }
    const { conversationId } = await send({
      ...message,
      projectId: projectId || undefined,
      connection: connection.value ?? undefined,
    })
    lastProjectId.value = projectId
    go('chat', conversationId)
    void refreshLists()
  }
  const setConnection = (name: string | null): void => {
    connection.value = name
  }

  return (
    <View title={t('title')}>
      <div class="new-chat">
        <img src={logo} alt="" width={40} height={40} />
        <h2>{t('greeting')}</h2>
        <p class="muted">{t('about')}</p>
        {status.data.value?.model === null && <FirstRun />}
      </div>
      <div class="chat-dock">
        <FaultNotice fault={status.fault.value} />
        <Composer draftName="new" projectId={projectId || undefined} onSend={start}>
          <Select
            quiet
            aria-label={t('project')}
            value={projectId}
            options={[['', t('workspace')], ...choices]}
            onChange={(id) => go('new', id)}
          />
          <ModelPicker value={connection.value} onChange={setConnection} />
        </Composer>
      </div>
    </View>
  )
}

import { Shrink } from 'lucide-preact'
import type { JSX } from 'preact'
import { projects } from '../api/lists.ts'
import { isWorking, type LiveView } from '../chat/apply-event.ts'
import { compact } from '../chat/chat-commands.ts'
import { Button } from '../design/button.tsx'
import { Facts } from '../design/facts.tsx'
import { attempt } from '../design/toasts.tsx'
import { formatCost, formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  window: ['Context window', '上下文窗口'],
  used: ['{used} of {window} tokens', '{used} / {window} 个 token'],
  about: [
    'Near the limit, older messages are summarised for the model. Nothing is deleted.',
    '接近上限时，较早的消息会被摘要后提供给模型，原文不会删除。',
  ],
  compact: ['Compact now', '立即压缩'],
  spent: ['Used so far', '累计用量'],
  input: ['Input tokens', '输入 token'],
  cached: ['Of those, from the cache', '其中来自缓存'],
  output: ['Output tokens', '输出 token'],
  cost: ['Cost', '费用'],
  unpriced: ['No price is set', '未设置价格'],
  project: ['Project', '项目'],
  folder: ['Folder', '文件夹'],
  reach: ['Can change', '可修改范围'],
  reachProject: ['This folder only', '仅此文件夹'],
  reachMachine: ['The whole machine', '整台电脑'],
  files: ['Attached and mentioned', '附件和提及的文件'],
})

/** What the model is working with, and what that has cost. */
export function Context({ view }: { view: LiveView }): JSX.Element {
  const { contextTokens, contextWindow, usage } = view.meter
  const project = projects.data.value?.find(({ id }) => id === view.projectId)
  const files = new Set(view.messages.flatMap(({ files = [] }) => files.map(({ name }) => name)))
  return (
    <>
      <section class="panel-section">
        <h2>{t('window')}</h2>
        <progress class="panel-gauge" aria-label={t('window')} value={contextTokens} max={contextWindow} />
        <div class="row">
          <span class="grow">
            {t('used', { used: formatNumber(contextTokens), window: formatNumber(contextWindow) })}
          </span>
          <Button icon={Shrink} disabled={isWorking(view)} onClick={() => attempt(compact(view.id))}>
            {t('compact')}
          </Button>
        </div>
        <p class="muted small">{t('about')}</p>
      </section>
      {usage && (
        <Titled
          title={t('spent')}
          facts={[
            [t('input'), formatNumber(usage.inputTokens)],
            [t('cached'), formatNumber(usage.cacheReadTokens)],
            [t('output'), formatNumber(usage.outputTokens)],
            [t('cost'), usage.cost === undefined ? t('unpriced') : formatCost(usage.cost)],
          ]}
        />
      )}
      {project && (
        <Titled
          title={t('project')}
          facts={[
            [t('folder'), project.folder],
            [t('reach'), t(project.access === 'machine' ? 'reachMachine' : 'reachProject')],
          ]}
        />
      )}
      {files.size > 0 && (
        <section class="panel-section">
          <h2>{t('files')}</h2>
          {[...files].map((name) => (
            <code key={name} class="clipped">
              {name}
            </code>
          ))}
        </section>
      )}
    </>
  )
}

function Titled({ title, facts }: { title: string; facts: [name: string, value: string][] }): JSX.Element {
  return (
    <section class="panel-section">
      <h2>{title}</h2>
      <Facts look="panel-section facts" facts={facts} />
    </section>
  )
}

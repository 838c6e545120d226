import './panel.css'
import { X } from 'lucide-preact'
import type { JSX } from 'preact'
import { ArtifactList } from '../artifacts/artifact-list.tsx'
import type { LiveView } from '../chat/apply-event.ts'
import { IconButton } from '../design/button.tsx'
import { Tabs } from '../design/tabs.tsx'
import { defineTexts } from '../language/texts.ts'
import { Activity } from './activity.tsx'
import { Changes } from './changes.tsx'
import { Context } from './context.tsx'
import { panelTab, panelTabs, showPanel, togglePanel } from './panel-state.ts'

const t = defineTexts({
  title: ['About this conversation', '对话详情'],
  activity: ['Activity', '活动'],
  changes: ['Changes', '修改'],
  artifacts: ['Artifacts', '产物'],
  context: ['Context', '上下文'],
  close: ['Close the side panel', '关闭侧边面板'],
})

export function Panel({ view }: { view: LiveView }): JSX.Element {
  const tab = panelTab.value
  return (
    <>
      <Tabs label={t('title')} value={tab} options={panelTabs.map((name) => [name, t(name)])} onChange={showPanel}>
        <div class="stack panel-content">
          {tab === 'activity' && <Activity view={view} />}
          {tab === 'changes' && <Changes view={view} />}
          {tab === 'artifacts' && <ArtifactList conversationId={view.id} />}
          {tab === 'context' && <Context view={view} />}
        </div>
      </Tabs>
      <span class="panel-close">
        <IconButton icon={X} label={t('close')} onClick={togglePanel} />
      </span>
    </>
  )
}

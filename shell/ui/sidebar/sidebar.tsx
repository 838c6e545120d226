import './sidebar.css'
import { effect } from '@preact/signals'
import { FolderPlus, Settings, SquarePen } from 'lucide-preact'
import type { JSX } from 'preact'
import { conversations, projects } from '../api/lists.ts'
import { IconButton } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { drawerIsOpen } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import logo from '../logo.svg'
import { AddProject } from '../projects/add-project.tsx'
import { addressOf, route } from '../route.ts'
import { ProjectGroup } from './project-group.tsx'

const t = defineTexts({
  navigation: ['Projects and conversations', '项目和对话'],
  newChat: ['New chat', '新对话'],
  projects: ['Projects', '项目'],
  addProject: ['Add a project', '添加项目'],
  noProjects: ['Add a folder for the agent to work in.', '添加一个文件夹，让智能体在其中工作。'],
  settings: ['Settings', '设置'],
})

function closeDrawer(): void {
  drawerIsOpen.value = false
}

effect(() => route.value && closeDrawer())

export function Sidebar(): JSX.Element {
  const byProject = Map.groupBy(conversations.data.value ?? [], ({ projectId }) => projectId)
  const [view = 'new'] = route.value
  const current = (name: string): 'page' | undefined => (view === name ? 'page' : undefined)
  return (
    <>
      {drawerIsOpen.value && <div class="sidebar-shade" aria-hidden="true" onClick={closeDrawer} />}
      <nav class="sidebar" data-open={drawerIsOpen.value} aria-label={t('navigation')}>
        <div class="sidebar-brand">
          <img src={logo} alt="" width={20} height={20} />
          Troupe
        </div>
        <a class="sidebar-link" href={addressOf('new')} aria-current={current('new')}>
          <SquarePen size={15} />
          {t('newChat')}
        </a>
        <div class="sidebar-heading">
          <h2 class="grow">{t('projects')}</h2>
          <IconButton icon={FolderPlus} label={t('addProject')} onClick={() => showDialog(<AddProject />)} />
        </div>
        <div class="sidebar-projects">
          <Loaded from={projects}>
            {(all) =>
              all.length === 0 ? (
                <p class="sidebar-hint">{t('noProjects')}</p>
              ) : (
                all.map((project) => (
                  <ProjectGroup key={project.id} project={project} conversations={byProject.get(project.id) ?? []} />
                ))
              )
            }
          </Loaded>
        </div>
        <a class="sidebar-link" href={addressOf('settings')} aria-current={current('settings')}>
          <Settings size={15} />
          {t('settings')}
        </a>
      </nav>
    </>
  )
}

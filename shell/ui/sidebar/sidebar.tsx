import './sidebar.css'
import { effect } from '@preact/signals'
import { Archive } from 'lucide-preact'
import type { JSX } from 'preact'
import { conversations, listLength, projects } from '../api/lists.ts'
import { appCommands } from '../app-commands.tsx'
import type { Command } from '../commands.ts'
import { IconButton } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { drawerIsOpen } from '../design/view.tsx'
import { defineTexts } from '../language/texts.ts'
import logo from '../logo.svg'
import { route } from '../route.ts'
import { describeShortcut, useWindowEvent } from '../shortcuts.ts'
import { Archived } from './archived.tsx'
import { ProjectGroup } from './project-group.tsx'

const t = defineTexts({
  navigation: ['Projects and conversations', '项目和对话'],
  projects: ['Projects', '项目'],
  noProjects: ['Add a folder for the agent to work in.', '添加一个文件夹，让智能体在其中工作。'],
  archived: ['Archived conversations', '已归档的对话'],
  older: ['Show older conversations', '显示更早的对话'],
})

function closeDrawer(): void {
  drawerIsOpen.value = false
}

effect(() => {
  if (route.value) closeDrawer()
})

function showOlder(): void {
  listLength.value *= 2
  void conversations.refresh()
}

export function Sidebar(): JSX.Element {
  useWindowEvent('keydown', ({ key }) => key === 'Escape' && closeDrawer())
  const listed = conversations.data.value ?? []
  const byProject = Map.groupBy(listed, ({ projectId }) => projectId)
  const { newChat, search, inspector, settings, addProject } = appCommands()
  return (
    <>
      {drawerIsOpen.value && <div class="sidebar-shade" aria-hidden="true" onClick={closeDrawer} />}
      <nav class="sidebar" data-open={drawerIsOpen.value} aria-label={t('navigation')}>
        <div class="sidebar-brand">
          <img src={logo} alt="" width={20} height={20} />
          Troupe
        </div>
        <CommandLink command={newChat} />
        <CommandLink command={search} />
        <div class="sidebar-heading">
          <h2 class="grow">{t('projects')}</h2>
          <IconButton icon={Archive} label={t('archived')} onClick={() => showDialog(<Archived />)} />
          <IconButton icon={addProject.icon} label={addProject.label} onClick={addProject.run} />
        </div>
        <div class="sidebar-projects">
          <Loaded from={projects}>
            {(all) =>
              all.map((project) => (
                <ProjectGroup key={project.id} project={project} conversations={byProject.get(project.id) ?? []} />
              ))
            }
          </Loaded>
          {projects.data.value?.length === 0 && <p class="sidebar-hint">{t('noProjects')}</p>}
          {listed.length >= listLength.value && (
            <button type="button" class="sidebar-link" data-minor onClick={showOlder}>
              {t('older')}
            </button>
          )}
        </div>
        <CommandLink command={inspector} />
        <CommandLink command={settings} />
      </nav>
    </>
  )
}

function CommandLink({ command: { name, label, icon: Icon, shortcut, run } }: { command: Command }): JSX.Element {
  const [view = 'new'] = route.value
  return (
    <button type="button" class="sidebar-link" aria-current={view === name ? 'page' : undefined} onClick={run}>
      <Icon size={15} />
      <span class="grow">{label}</span>
      {shortcut && (
        <span class="sidebar-time sidebar-shortcut" aria-hidden="true">
          {describeShortcut(shortcut)}
        </span>
      )}
    </button>
  )
}

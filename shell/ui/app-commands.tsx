import { FolderPlus, Languages, Search, Settings, SquarePen, SunMoon, Workflow } from 'lucide-preact'
import { conversations } from './api/lists.ts'
import type { Command } from './commands.ts'
import { showDialog } from './design/dialog.tsx'
import { theme } from './design/theme.ts'
import { locale } from './language/locale.ts'
import { defineTexts } from './language/texts.ts'
import { Palette } from './palette/palette.tsx'
import { AddProject } from './projects/add-project.tsx'
import { go, route } from './route.ts'

const t = defineTexts({
  newChat: ['New chat', '新对话'],
  search: ['Search', '搜索'],
  inspector: ['Inspector', '检查器'],
  settings: ['Settings', '设置'],
  addProject: ['Add a project', '添加项目'],
  theme: ['Switch between light and dark', '切换浅色 / 深色'],
  language: ['切换到中文', 'Switch to English'],
})

/** It stays in the project of the conversation that is open. */
function newChat(): void {
  const [view, id] = route.value
  const projectId = view === 'new' ? id : conversations.data.value?.find((open) => open.id === id)?.projectId
  go('new', ...(projectId ? [projectId] : []))
}

function switchTheme(): void {
  const isDark = theme.value === 'system' ? matchMedia('(prefers-color-scheme: dark)').matches : theme.value === 'dark'
  theme.value = isDark ? 'light' : 'dark'
}

function switchLanguage(): void {
  locale.value = locale.value === 'zh' ? 'en' : 'zh'
}

type Name = 'newChat' | 'search' | 'inspector' | 'settings' | 'addProject' | 'theme' | 'language'

/** What can be done from anywhere. */
export function appCommands(): Record<Name, Command> {
  return {
    newChat: { name: 'new', label: t('newChat'), icon: SquarePen, shortcut: { key: 'o', shift: true }, run: newChat },
    search: {
      name: 'search',
      label: t('search'),
      icon: Search,
      shortcut: { key: 'k' },
      run: () => showDialog(<Palette />),
    },
    inspector: { name: 'inspector', label: t('inspector'), icon: Workflow, run: () => go('inspector') },
    settings: {
      name: 'settings',
      label: t('settings'),
      icon: Settings,
      shortcut: { key: ',' },
      run: () => go('settings'),
    },
    addProject: { name: 'project', label: t('addProject'), icon: FolderPlus, run: () => showDialog(<AddProject />) },
    theme: { name: 'theme', label: t('theme'), icon: SunMoon, run: switchTheme },
    language: { name: 'language', label: t('language'), icon: Languages, run: switchLanguage },
  }
}

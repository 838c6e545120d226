import { Folder, FolderOpen, Pin, Plus, Settings2 } from 'lucide-preact'
import type { JSX } from 'preact'
import type { Conversation } from '../../../contracts/conversation.ts'
import type { Project } from '../../../contracts/project.ts'
import { working } from '../api/working.ts'
import { conversationMenu } from '../chat/conversation-menu.tsx'
import { IconButton, Spinner } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Menu } from '../design/menu.tsx'
import { formatWhen } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { preference } from '../preference.ts'
import { ProjectSettings } from '../projects/project-settings.tsx'
import { addressOf, go, route } from '../route.ts'

const t = defineTexts({
  newChat: ['New chat in {name}', '在 {name} 中新建对话'],
  settings: ['Settings of {name}', '{name} 的设置'],
  actions: ['Actions for {title}', '“{title}”的操作'],
  pinned: ['Pinned', '已置顶'],
  working: ['Working', '进行中'],
  untitled: ['Untitled', '未命名'],
})

const folded = preference<string[]>('foldedProjects', [])

export function ProjectGroup({
  project,
  conversations,
}: {
  project: Project
  conversations: Conversation[]
}): JSX.Element {
  const { id, name, folder } = project
  const isOpen = !folded.value.includes(id)
  const toggle = (): void => {
    folded.value = isOpen ? [...folded.value, id] : folded.value.filter((other) => other !== id)
  }
  return (
    <section>
      <div class="sidebar-item">
        <button type="button" class="sidebar-link" title={folder} aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? <FolderOpen size={15} /> : <Folder size={15} />}
          <span class="clipped">{name}</span>
        </button>
        <span class="sidebar-tools">
          <IconButton
            icon={Settings2}
            label={t('settings', { name })}
            onClick={() => showDialog(<ProjectSettings project={project} />)}
          />
          <IconButton icon={Plus} label={t('newChat', { name })} onClick={() => go('new', id)} />
        </span>
      </div>
      <ul>
        {isOpen &&
          conversations.map((conversation) => <ConversationLink key={conversation.id} conversation={conversation} />)}
      </ul>
    </section>
  )
}

function ConversationLink({ conversation }: { conversation: Conversation }): JSX.Element {
  const { id, updatedAt, pinned } = conversation
  const title = conversation.title || t('untitled')
  return (
    <li class="sidebar-item">
      <a
        class="sidebar-link"
        data-nested
        href={addressOf('chat', id)}
        title={title}
        aria-current={route.value[1] === id ? 'page' : undefined}
      >
        <span class="grow clipped">{title}</span>
        <span class="row sidebar-time">
          {pinned && <Pin size={12} aria-label={t('pinned')} />}
          {working.data.value?.includes(id) ? (
            <span role="img" class="row" aria-label={t('working')}>
              <Spinner />
            </span>
          ) : (
            formatWhen(updatedAt)
          )}
        </span>
      </a>
      <span class="sidebar-tools">
        <Menu label={t('actions', { title })} items={() => conversationMenu(conversation)} />
      </span>
    </li>
  )
}

import './app.css'
import { KeyRound } from 'lucide-preact'
import type { JSX } from 'preact'
import { status } from './api/lists.ts'
import { online } from './api/watch.ts'
import { appCommands } from './app-commands.tsx'
import { Chat } from './chat/chat.tsx'
import { NewChat } from './chat/new-chat.tsx'
import { availableCommands, useCommands } from './commands.ts'
import { Spinner } from './design/button.tsx'
import { Dialogs } from './design/dialog.tsx'
import { lazy } from './design/lazy.tsx'
import { Empty } from './design/notice.tsx'
import { Toasts } from './design/toasts.tsx'
import { onMenuCommand } from './desktop.ts'
import { defineTexts } from './language/texts.ts'
import { wordFault } from './language/word-fault.ts'
import { route } from './route.ts'
import './settings/forget.ts'
import { isPressed, useWindowEvent } from './shortcuts.ts'
import { Sidebar } from './sidebar/sidebar.tsx'

const t = defineTexts({ offline: ['Reconnecting to Troupe…', '正在重新连接 Troupe…'] })

const Settings = lazy(async () => (await import('./settings/settings.tsx')).Settings)
const Inspector = lazy(async () => (await import('./inspector/inspector.tsx')).Inspector)

onMenuCommand((name) => appCommands()[name].run())

export function App(): JSX.Element {
  useCommands(() => Object.values(appCommands()))
  useWindowEvent('keydown', (event) => {
    const command = availableCommands().find(({ shortcut }) => shortcut && isPressed(shortcut, event))
    if (!command) return
    event.preventDefault()
    command.run()
  })

  const refusal = status.fault.value
  if (refusal?.code === 'server.unauthorized') {
    return (
      <main class="app app-locked">
        <Empty icon={KeyRound} title={wordFault(refusal)} />
      </main>
    )
  }
  return (
    <div class="app">
      <Sidebar />
      <CurrentView />
      {!online.value && (
        <p class="row app-offline" role="status">
          <Spinner />
          {t('offline')}
        </p>
      )}
      <Dialogs />
      <Toasts />
    </div>
  )
}

function CurrentView(): JSX.Element {
  const [view, id, part] = route.value
  if (view === 'chat' && id) return <Chat key={id} conversationId={id} turnId={part} />
  if (view === 'settings') return <Settings tab={id} />
  if (view === 'inspector') return <Inspector address={id} />
  return <NewChat projectId={view === 'new' ? id : undefined} />
}

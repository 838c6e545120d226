import './app.css'
import { KeyRound } from 'lucide-preact'
import type { JSX } from 'preact'
import { status } from './api/lists.ts'
import { Chat } from './chat/chat.tsx'
import { NewChat } from './chat/new-chat.tsx'
import { Dialogs } from './design/dialog.tsx'
import { Empty } from './design/notice.tsx'
import './design/theme.ts'
import { lazy } from './design/lazy.tsx'
import { Toasts } from './design/toasts.tsx'
import { wordFault } from './language/word-fault.ts'
import { route } from './route.ts'
import { Sidebar } from './sidebar/sidebar.tsx'

const Settings = lazy(async () => (await import('./settings/settings.tsx')).Settings)
const Inspector = lazy(async () => (await import('./inspector/inspector.tsx')).Inspector)

export function App(): JSX.Element {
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
      <Dialogs />
      <Toasts />
    </div>
  )
}

function CurrentView(): JSX.Element {
  const [view, id] = route.value
  if (view === 'chat' && id) return <Chat key={id} conversationId={id} />
  if (view === 'settings') return <Settings tab={id} />
  if (view === 'inspector') return <Inspector address={id} />
  return <NewChat projectId={view === 'new' ? id : undefined} />
}

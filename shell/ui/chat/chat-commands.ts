import { GitBranch, Redo2, RotateCw, Shrink, Undo2, Workflow } from 'lucide-preact'
import { call } from '../api/call.ts'
import type { Command } from '../commands.ts'
import { attempt, toast } from '../design/toasts.tsx'
import { formatCount } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'
import { go } from '../route.ts'
import { isWorking, type LiveView } from './apply-event.ts'
import { conversationMenu } from './conversation-menu.tsx'
import { revert } from './revert.tsx'
import { branch, resend } from './send.ts'

const t = defineTexts({
  retry: ['Retry the last turn', '重试上一轮'],
  branch: ['Branch', '创建分支'],
  undo: ['Undo the last changes', '撤销最近的修改'],
  redo: ['Redo', '重做'],
  compact: ['Compact', '压缩对话'],
  compacting: ['Compacting the conversation…', '正在压缩对话…'],
  compacted: ['About {before} tokens became {after}.', '约 {before} 个 token 已压缩为 {after} 个。'],
  inspect: ['Show in the inspector', '在检查器中查看'],
})

export async function compact(conversationId: string): Promise<void> {
  toast('info', t('compacting'))
  const { tokensBefore, tokensAfter } = await call('conversation.compact', { conversationId })
  toast('good', t('compacted', { before: formatCount(tokensBefore), after: formatCount(tokensAfter) }))
}

/** What can be done to the conversation that is open. */
export function chatCommands(view: LiveView): Command[] {
  const { id } = view
  const prompt = view.messages.at(-2)
  const onLastTurn: Command[] =
    prompt && !isWorking(view)
      ? [
          { name: 'retry', label: t('retry'), icon: RotateCw, run: () => attempt(resend(id, prompt)) },
          { name: 'branch', label: t('branch'), icon: GitBranch, run: () => attempt(branch(id, prompt.turnId)) },
        ]
      : []
  return [
    ...onLastTurn,
    { name: 'undo', label: t('undo'), icon: Undo2, run: () => attempt(revert(id, 'undo')) },
    { name: 'redo', label: t('redo'), icon: Redo2, run: () => attempt(revert(id, 'redo')) },
    { name: 'compact', label: t('compact'), icon: Shrink, run: () => attempt(compact(id)) },
    { name: 'inspect', label: t('inspect'), icon: Workflow, run: () => go('inspector', `conversation:${id}`) },
    ...conversationMenu(view),
  ]
}

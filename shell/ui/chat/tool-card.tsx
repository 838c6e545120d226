import {
  FilePen,
  FilePlus,
  FileText,
  FolderTree,
  Globe,
  Image,
  type LucideIcon,
  MessageCircleQuestion,
  Search,
  SquareTerminal,
  Wrench,
} from 'lucide-preact'
import type { JSX } from 'preact'
import { subjectOf } from '../../../contracts/tool-subject.ts'
import type { ToolEvent } from '../../../contracts/turn.ts'
import { Spinner } from '../design/button.tsx'
import { Fold } from '../design/fold.tsx'
import { Badge } from '../design/notice.tsx'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  read: ['Read', '读取'],
  write: ['Write', '写入'],
  edit: ['Edit', '编辑'],
  list: ['List', '列出'],
  search: ['Search', '搜索'],
  shell: ['Run', '运行'],
  web_fetch: ['Fetch', '抓取'],
  ask_user: ['Ask', '提问'],
  generate_image: ['Draw', '生成图片'],
  failed: ['Failed', '失败'],
  cancelled: ['Cancelled', '已取消'],
  unknown: ['Outcome unknown', '结果未知'],
})

const icons = {
  read: FileText,
  write: FilePlus,
  edit: FilePen,
  list: FolderTree,
  search: Search,
  shell: SquareTerminal,
  web_fetch: Globe,
  ask_user: MessageCircleQuestion,
  generate_image: Image,
}

const tones = { failed: 'bad', cancelled: 'info', unknown: 'warn' } as const

/** A tool's name and icon. One that the page does not know goes by the name that the model used. */
function lookOf(name: string): { label: string; Icon: LucideIcon } {
  if (!Object.hasOwn(icons, name)) return { label: name, Icon: Wrench }
  const known = name as keyof typeof icons
  return { label: t(known), Icon: icons[known] }
}

/** It opens by itself to show live output, unless it is `folded`. */
export function ToolCard({ call, folded }: { call: ToolEvent; folded?: boolean }): JSX.Element {
  const { name, status, result } = call
  const { label, Icon } = lookOf(name)
  const running = status === 'running'
  const summary = (
    <>
      <span class="tool-name">{label}</span>
      <code class="clipped">{subjectOf(call).slice(0, 200)}</code>
      {!running && status !== 'completed' && <Badge tone={tones[status]}>{t(status)}</Badge>}
    </>
  )
  return (
    <Fold
      icon={running ? <Spinner /> : <Icon size={14} />}
      summary={summary}
      openByDefault={!folded && running && Boolean(result)}
    >
      {!running && <ToolText text={describeArguments(call.arguments)} />}
      {result && <ToolText text={result} fromEnd={running} />}
    </Fold>
  )
}

function ToolText({ text, fromEnd }: { text: string; fromEnd?: boolean }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled with the keyboard
    <div class="tool-text" data-from-end={fromEnd} tabIndex={0}>
      <pre>{text}</pre>
    </div>
  )
}

/** One argument a line, with text as it is rather than as JSON. */
function describeArguments(json: string): string {
  try {
    const lines = Object.entries(JSON.parse(json)).map(([name, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value)
      return text.includes('\n') ? `${name}:\n${text.trimEnd().replace(/^/gm, '  ')}` : `${name}: ${text}`
    })
    return lines.join('\n') || json
  } catch {
    return json
  }
}

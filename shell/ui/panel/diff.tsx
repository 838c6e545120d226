import { FileQuestion } from 'lucide-preact'
import type { JSX } from 'preact'
import type { FileDiff } from '../../../contracts/file-changes.ts'
import { call } from '../api/call.ts'
import { useResource } from '../api/use-resource.ts'
import { Dialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Empty } from '../design/notice.tsx'
import { formatNumber } from '../language/format.ts'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  notText: ['It is not text, or is too large to compare', '该文件不是文本，或过大而无法比较'],
  sameLines: [
    'No line differs: it is empty, a folder, or only its mode or encoding changed',
    '没有不同的行：它是空文件或文件夹，或仅权限、编码有变化',
  ],
  more: [
    '{count} more lines; "troupe changes --diff" shows them all.',
    '另有 {count} 行；可用 "troupe changes --diff" 查看全部。',
  ],
})

const mostRows = 3000

interface Row {
  mark: string
  text: string
  before?: number | undefined
  after?: number | undefined
}

export function DiffDialog({
  path,
  ...turn
}: {
  projectId: string
  conversationId: string
  turnId: string
  path: string
}): JSX.Element {
  const diffs = useResource(() => call('checkpoint.diff', { ...turn, paths: [path] }), [turn.turnId, path])
  return (
    <Dialog title={path} wide>
      <Loaded from={diffs}>
        {([diff]) =>
          diff?.hunks?.length ? (
            <Lines rows={rowsOf(diff)} />
          ) : (
            <Empty icon={FileQuestion} title={t(diff?.hunks ? 'sameLines' : 'notText')} />
          )
        }
      </Loaded>
    </Dialog>
  )
}

function Lines({ rows }: { rows: Row[] }): JSX.Element {
  return (
    <div class="stack">
      <table class="diff">
        <tbody>
          {rows.slice(0, mostRows).map((row) => (
            <tr key={row} data-mark={row.mark}>
              <td>{row.before}</td>
              <td>{row.after}</td>
              <td>{row.mark === '@' ? '' : row.mark}</td>
              <td>{row.text}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > mostRows && <p class="muted">{t('more', { count: formatNumber(rows.length - mostRows) })}</p>}
    </div>
  )
}

function rowsOf({ hunks }: FileDiff): Row[] {
  return (hunks ?? []).flatMap(({ oldStart, newStart, lines }, index) => {
    let [before, after] = [oldStart, newStart]
    const rows = lines
      .filter((line) => !line.startsWith('\\'))
      .map((line): Row => {
        const mark = line.charAt(0)
        return {
          mark,
          text: line.slice(1),
          before: mark === '+' ? undefined : before++,
          after: mark === '-' ? undefined : after++,
        }
      })
    return index === 0 ? rows : [{ mark: '@', text: '⋯' }, ...rows]
  })
}

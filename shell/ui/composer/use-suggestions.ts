import { useSignal } from '@preact/signals'
import { FileText, MessageSquareText } from 'lucide-preact'
import { useEffect } from 'preact/hooks'
import { call } from '../api/call.ts'
import { settings } from '../api/lists.ts'
import { availableCommands } from '../commands.ts'
import type { Option } from '../design/options.tsx'

/** What can complete the text before the caret. `replace` puts new text in place of its last so many characters. */
export function useSuggestions(
  typed: string,
  projectId: string | undefined,
  replace: (length: number, text: string) => void,
): Option[] {
  const slash = /^\/(\S*)$/.exec(typed)?.[1]
  const mention = /(?<![\w@./-])@([^\s@"]*)$/.exec(typed.slice(-300))?.[1]
  const paths = useSignal<string[]>([])

  useEffect(() => {
    const outdated = new AbortController()
    if (mention === undefined || !projectId) paths.value = []
    else {
      call('project.files', { id: projectId, query: mention }, { signal: outdated.signal }).then(
        (found) => {
          paths.value = found
        },
        () => {},
      )
    }
    return () => outdated.abort()
  }, [mention, projectId])

  if (slash !== undefined) return slashOptions(slash.toLowerCase(), (text) => replace(typed.length, text))
  if (mention === undefined) return []
  return paths.value.map((path) => ({
    key: path,
    icon: FileText,
    label: path,
    run: () => replace(mention.length, `${/\s/.test(path) ? `"${path}"` : path} `),
  }))
}

function slashOptions(start: string, replaceWith: (text: string) => void): Option[] {
  const prompts = (settings.data.value?.prompts ?? []).map(({ name, text }) => ({
    name,
    key: `prompt ${name}`,
    icon: MessageSquareText,
    note: text.slice(0, 100),
    run: () => replaceWith(text),
  }))
  const commands = availableCommands().map(({ name, label, icon, run }) => ({
    name,
    key: name,
    icon,
    note: label,
    run() {
      replaceWith('')
      run()
    },
  }))
  return [...prompts, ...commands]
    .filter(({ name }) => name.toLowerCase().startsWith(start))
    .sort((a, b) => Number(b.name === start) - Number(a.name === start))
    .map((option) => ({ ...option, label: `/${option.name}` }))
}

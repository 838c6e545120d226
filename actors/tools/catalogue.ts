import type { ToolDefinition } from '../model/types.ts'
import type { Tool } from './tool.ts'

interface Entry {
  description: string
  /** The fields as JSON Schema. They are spelled out so that a turn which calls no tool loads none. */
  required?: Record<string, object>
  optional?: Record<string, object>
  changesThings?: true
  load(): Promise<{ tool: Tool }>
}

const text = { type: 'string' }
const whole = { type: 'integer' }
const flag = { type: 'boolean' }

const entries: Record<string, Entry> = {
  read: {
    description: 'Read a text file or an image. Pages: offset is the first line (from 1), limit the number of lines.',
    required: { path: text },
    optional: { offset: whole, limit: whole, column: { ...whole, description: 'Where to resume in a very long line' } },
    load: () => import('./read.ts'),
  },
  write: {
    description: 'Create or replace a file, making its folders.',
    required: { path: text, content: text },
    changesThings: true,
    load: () => import('./write.ts'),
  },
  edit: {
    description: 'Replace exact text in a file. oldText must occur once, unless all is true.',
    required: { path: text, oldText: text, newText: text },
    optional: { all: flag },
    changesThings: true,
    load: () => import('./edit.ts'),
  },
  list: {
    description: "List a folder (default: the project's), depth levels deep (default 1).",
    optional: { path: text, depth: whole },
    load: () => import('./list.ts'),
  },
  search: {
    description:
      'Find lines by regular expression (ripgrep), skipping ignored files. Without pattern, list the files that match glob.',
    optional: { pattern: text, path: text, glob: text, literal: flag, ignoreCase: flag },
    load: () => import('./search.ts'),
  },
  shell: {
    description: `Run a ${process.platform === 'win32' ? 'PowerShell' : 'bash'} command in the project's folder, with no stdin. Background processes end with it. Keep scratch files in $TMPDIR, not /tmp.`,
    required: { command: text },
    optional: { timeout: { type: 'number', description: 'Seconds: default 120, at most 3600' } },
    changesThings: true,
    load: () => import('./shell.ts'),
  },
  web_fetch: {
    description: 'Fetch an http or https URL as text.',
    required: { url: text },
    load: () => import('./web-fetch.ts'),
  },
  ask_user: {
    description: 'Ask the user a question that only they can answer, with options if it helps.',
    required: { question: text },
    optional: { options: { type: 'array', items: text }, multiple: flag },
    // It changes nothing, but the user answers one question at a time.
    changesThings: true,
    load: () => import('./ask-user.ts'),
  },
  generate_image: {
    description: 'Generate one image from a detailed prompt. The user sees it at once. Each call costs money.',
    required: { prompt: text },
    optional: {
      size: { ...text, description: 'Such as 1024x1024, 1536x1024 or 1024x1536' },
      path: { ...text, description: 'Also write it to this file, usually a .png' },
    },
    changesThings: true,
    load: () => import('./generate-image.ts'),
  },
}

const catalogue = new Map(Object.entries(entries))
const loaded = new Map<string, Promise<Tool> | undefined>()

const definitions: readonly ToolDefinition[] = [...catalogue].map(([name, { description, required, optional }]) => ({
  name,
  description,
  parameters: { type: 'object', properties: { ...required, ...optional }, required: Object.keys(required ?? {}) },
}))

const withoutImages = definitions.filter(({ name }) => name !== 'generate_image')

/** The tools on offer. `images` says whether a connection can make them. */
export function toolDefinitions({ images = false } = {}): readonly ToolDefinition[] {
  return images ? definitions : withoutImages
}

/** Whether a call must run alone and in its place, rather than beside its neighbours. */
export function changesThings(name: string): boolean {
  return catalogue.get(name)?.changesThings ?? false
}

export function loadTool(name: string): Promise<Tool> | undefined {
  const entry = catalogue.get(name)
  if (entry && !loaded.has(name))
    loaded.set(
      name,
      entry.load().then(({ tool }) => tool),
    )
  return loaded.get(name)
}

/// <reference types="vite/types/importMeta.d.ts" />
import type { LanguageFn } from 'highlight.js'

const folder = '../../../node_modules/highlight.js/es/languages'

const addresses = import.meta.glob<string>(['../../../node_modules/highlight.js/es/languages/*.js', '!**/*.js.js'], {
  query: '?url',
  import: 'default',
  eager: true,
  exhaustive: true,
})

/** A grammar lists its own other names, but only once it is loaded. */
const otherNames = {
  bash: 'sh zsh',
  c: 'h',
  cpp: 'c++ cc cxx hpp',
  csharp: 'cs c#',
  diff: 'patch',
  dockerfile: 'docker',
  dos: 'bat cmd',
  elixir: 'ex exs',
  fsharp: 'fs f#',
  go: 'golang',
  haskell: 'hs',
  ini: 'toml',
  javascript: 'js jsx mjs cjs',
  json: 'jsonc json5 jsonl',
  kotlin: 'kt kts',
  latex: 'tex',
  makefile: 'make mk',
  markdown: 'md',
  objectivec: 'objc',
  perl: 'pl',
  powershell: 'ps1 pwsh',
  protobuf: 'proto',
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  shell: 'console',
  typescript: 'ts tsx mts cts',
  xml: 'html htm svg vue svelte',
  yaml: 'yml',
}

/** The grammar for a language's name or file extension. */
export async function loadLanguage(given: string): Promise<LanguageFn | undefined> {
  const name = Object.entries(otherNames).find(([, others]) => others.split(' ').includes(given))?.[0] ?? given
  const address = addresses[`${folder}/${name}.js`]
  return address ? (await import(/* @vite-ignore */ address)).default : undefined
}

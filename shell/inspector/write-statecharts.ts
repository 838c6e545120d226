// `npm run statecharts`: writes the files that are derived from machines/. With --check, it only names stale ones.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { type AnyStateMachine, StateMachine } from 'xstate'
import { chartOf } from './chart-of.ts'
import { edgeLabel, mermaidOf } from './mermaid.ts'

interface Found {
  file: string
  name: string
  source: string
  machine: AnyStateMachine
}

const root = path.join(import.meta.dirname, '../..')

async function machinesIn(file: string): Promise<Found[]> {
  const place = path.join(root, 'machines', file)
  const exported: Record<string, unknown> = await import(pathToFileURL(place).href)
  const source = fs.readFileSync(place, 'utf8')
  return Object.entries(exported).flatMap(([name, machine]) =>
    machine instanceof StateMachine ? { file, name, source, machine } : [],
  )
}

function indexEntry({ file, name, source, machine }: Found): string {
  const words = new Set(source.match(/(?<=')\w[\w.:-]*(?=')/g))
  return `  {
    kind: '${machine.id}',
    file: '${file}',
    name: '${name}',
    words: '${[...words].sort().join(' ')}',
    load: async () => (await import('../../machines/${file}')).${name},
  },`
}

function section({ file, machine }: Found): string {
  const chart = chartOf(machine)
  const cell = (text: string): string => (text ? `\`${text.replaceAll('|', '\\|')}\`` : '')
  const rows = chart.edges
    .filter(({ targets }) => targets.length === 0)
    .map((edge) => `| ${[edge.source || chart.kind, edgeLabel(edge), edge.actions.join('; ')].map(cell).join(' | ')} |`)
  const table = ['| In | Event that changes no state | Actions |', '| --- | --- | --- |', ...rows].join('\n')
  const source = `From [machines/${file}](../machines/${file}).`
  const diagram = `\`\`\`mermaid\n${mermaidOf(chart)}\n\`\`\``
  return [`## ${chart.kind}`, source, diagram, ...(rows.length > 0 ? [table] : [])].join('\n\n')
}

const files = fs
  .readdirSync(path.join(root, 'machines'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(path.sep, '/'))
const found = (await Promise.all(files.sort().map(machinesIn))).flat()

const derived = {
  'shell/inspector/machine-index.ts': `// biome-ignore-all format: \`npm run statecharts\` writes this file, by which the build finds the machines.
import type { MachineEntry } from './machine-entry.ts'

export const machineIndex: MachineEntry[] = [
${found.map(indexEntry).join('\n')}
]
`,
  'docs/statecharts.md': `# Statecharts

\`npm run statecharts\` writes this page from the machines, and \`npm test\` fails when it is stale. A state shows its
\`(tags)\` and the \`/ effect\` that runs while it is active; an arrow shows its event and \`[guard]\`. Regions that are
side by side are active together.

${found.map(section).join('\n\n')}
`,
}

for (const [file, text] of Object.entries(derived)) {
  const place = path.join(root, file)
  if (!process.argv.includes('--check')) fs.writeFileSync(place, text)
  else if (!fs.existsSync(place) || fs.readFileSync(place, 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${file} is stale; run "npm run statecharts".`)
    process.exitCode = 1
  }
}

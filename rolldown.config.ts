import fs from 'node:fs'
import path from 'node:path'
import { defineConfig, type OutputOptions, type Plugin, type RolldownOptions } from 'rolldown'
import { build } from 'vite'
import manifest from './package.json' with { type: 'json' }

/** Packages that bring binaries are installed beside the build. All others are bundled into it. */
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })

/** Fonts arrive through a style sheet, where no plugin sees them. */
const bundled = new Set(
  Object.keys(manifest.devDependencies)
    .filter((name) => name.startsWith('@fontsource'))
    .map((name) => path.resolve('node_modules', name)),
)

/** Notes the folder of each package that ends up in the build. */
const noteBundled: Plugin = {
  name: 'note-bundled',
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) {
      const folder = /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0]
      if (folder) bundled.add(path.resolve(folder))
    }
  },
}

function writeNotices(): void {
  const notices = [...bundled].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
    const files = fs.readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file))
    return [
      `## ${name} ${version} (${license})`,
      ...files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8')),
    ].join('\n\n')
  })
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join('\n\n'))
}

/** The page needs Vite for its styles and fonts. */
async function buildPage(): Promise<void> {
  await build({
    configFile: false,
    root: 'shell/ui',
    logLevel: 'warn',
    plugins: [noteBundled],
    worker: { format: 'es', plugins: () => [noteBundled] },
    oxc: { jsx: { importSource: 'preact' } },
    build: {
      outDir: '../../dist/ui',
      emptyOutDir: true,
      assetsDir: '',
      assetsInlineLimit: 0,
      target: ['chrome123', 'firefox128', 'safari17.5'],
    },
  })
}

/** CommonJS starts sooner than ES modules, and each dynamic import is a file that loads only when it is needed. */
const program = (name: string): RolldownOptions & { output: OutputOptions } => ({
  input: { [name]: `shell/${name}.ts` },
  platform: 'node',
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  resolve: { mainFields: ['module', 'main'] },
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: `${name}-[name]-[hash].cjs`,
    dynamicImportInCjs: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
})

/** The main thread reads each kind's policy, and never loads its code. */
const withoutActors: Plugin = {
  name: 'without-actors',
  resolveDynamicImport: (id, importer) => (importer?.endsWith('kinds.ts') ? { id, external: true } : null),
}

/** With its manifest and icon, dist/desktop is an Electron app. */
const desktopFiles: Plugin = {
  name: 'desktop-files',
  generateBundle() {
    const { name, version, description, license } = manifest
    const source = JSON.stringify({ name, productName: 'Troupe', version, description, license, main: 'main.cjs' })
    this.emitFile({ type: 'asset', fileName: 'package.json', source })
    this.emitFile({ type: 'asset', fileName: 'icon.png', source: fs.readFileSync('shell/desktop/icon.png') })
  },
}

/** Each is one file, since a sandboxed preload script can load no other. */
const desktop = (name: string): RolldownOptions => ({
  input: `shell/desktop/${name}.ts`,
  platform: 'node',
  external: ['electron'],
  output: { dir: 'dist/desktop', format: 'cjs', entryFileNames: '[name].cjs' },
})

const main = program('main')

// Built apart, the main thread and the workers each start from a few large files rather than many small shared ones.
export default defineConfig([
  { ...main, output: { ...main.output, cleanDir: true }, plugins: [withoutActors, noteBundled] },
  { ...program('worker'), plugins: [noteBundled, { name: 'page', writeBundle: () => buildPage().then(writeNotices) }] },
  { ...desktop('main'), plugins: [desktopFiles] },
  desktop('preload'),
])

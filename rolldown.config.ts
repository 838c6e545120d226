import { defineConfig } from 'rolldown'
import { build } from 'vite'
import manifest from './package.json' with { type: 'json' }

/** Packages that bring binaries are installed beside the build. All others are bundled into it. */
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })

/** The page needs Vite for its styles and fonts. It is built once the rest has been written, which clears `dist`. */
async function buildPage(): Promise<void> {
  await build({
    configFile: false,
    root: 'shell/ui',
    logLevel: 'warn',
    oxc: { jsx: { importSource: 'preact' } },
    build: {
      outDir: '../../dist/ui',
      assetsDir: '',
      assetsInlineLimit: 0,
      target: ['chrome123', 'firefox128', 'safari17.5'],
    },
  })
}

export default defineConfig([
  {
    // CommonJS starts sooner than ES modules, and each dynamic import is a file that loads only when it is needed.
    input: { main: 'shell/main.ts', worker: 'shell/worker.ts' },
    platform: 'node',
    external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
    resolve: { mainFields: ['module', 'main'] },
    plugins: [{ name: 'page', writeBundle: buildPage }],
    output: {
      dir: 'dist',
      cleanDir: true,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      dynamicImportInCjs: false,
      comments: { legal: true, annotation: false, jsdoc: false },
    },
  },
])

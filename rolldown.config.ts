import { defineConfig } from 'rolldown'
import manifest from './package.json' with { type: 'json' }

/** Packages that bring binaries are installed beside the build. All others are bundled into it. */
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })

export default defineConfig([
  {
    // CommonJS starts sooner than ES modules, and each dynamic import is a file that loads only when it is needed.
    input: { main: 'shell/main.ts', worker: 'shell/worker.ts' },
    platform: 'node',
    external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
    resolve: { mainFields: ['module', 'main'] },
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

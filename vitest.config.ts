import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    maxWorkers: 3,
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      { extends: true, test: { name: 'default', include: ['test/**/*.test.ts'], exclude: ['test/real/**'] } },
      { extends: true, test: { name: 'real', include: ['test/real/**/*.test.ts'], testTimeout: 900_000 } },
    ],
  },
})

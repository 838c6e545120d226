import { workerData } from 'node:worker_threads'
import { useCodeCache } from './owner/code-cache.ts'
import { compileCacheFolder } from './owner/data-folder.ts'

// The cache serves only what is loaded after it is enabled.
useCodeCache(compileCacheFolder(workerData.home, 'worker'))
void import('./owner/host.ts')

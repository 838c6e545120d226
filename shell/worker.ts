import { enableCompileCache } from 'node:module'
import { workerData } from 'node:worker_threads'
import { compileCacheFolder } from './owner/data-folder.ts'

// The cache serves only what is loaded after it is enabled.
enableCompileCache(compileCacheFolder(workerData.home))
void import('./owner/host.ts')

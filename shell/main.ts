import { saveCodeCache, useCodeCache } from './owner/code-cache.ts'
import { compileCacheFolder, dataFolder } from './owner/data-folder.ts'
import { startThreadEarly } from './owner/threads.ts'

// A command spends most of its time starting. So before anything else is loaded, the thread that it will need begins
// to boot on another core.
const args = process.argv.slice(2)
const needsNoData = args[0] === 'replay' || args.some((arg) => ['help', '--help', '-h', '--version'].includes(arg))
try {
  if (!needsNoData) {
    startThreadEarly(dataFolder())
    useCodeCache(compileCacheFolder(dataFolder(), 'main'))
    process.on('exit', saveCodeCache)
  }
} catch {
  // A data folder that cannot be made is reported by the command, when it asks for it again.
}

void import('./cli/cli.ts').then(({ main }) => main(args))

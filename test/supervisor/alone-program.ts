// A supervisor in a process of its own: `alone-program.ts PROCESS_FOLDER stay|leave`. It prints the pids that it owns.
import { startWorker } from '../../supervisor/start-worker.ts'
import { Supervisor } from '../../supervisor/supervisor.ts'
import { kinds } from './cast.ts'

const [processFolder, then] = process.argv.slice(2)
const startThread = () => startWorker(new URL('alone-worker.ts', import.meta.url), {})
const supervisor = new Supervisor({ kinds, processFolder, startThread, threadIdleMs: 600_000, cancelGraceMs: 600_000 })

const id = await supervisor.ask('puppet:a', 'begin', { limits: { timeMs: 600_000 }, stubborn: true })
await supervisor.ask('loner:a', 'whoami')
await supervisor.ask('lamp:a', 'send', [{ type: 'press' }])
const script = 'trap "" TERM; sleep 60 & echo $!; wait'
console.log(JSON.stringify(await supervisor.ask('puppet:a', 'run', { id, script })))
if (then === 'leave') await supervisor.shutdown()

import fs from 'node:fs'

export interface ProcessInfo {
  pid: number
  parent: number
  group: number
  /** Tells this process from a later one with the same pid. */
  started: string
  /** Whether its environment holds this `NAME=value` entry. */
  carries(marker: string): boolean
}

/** The live processes of this machine, or just the one with this pid. Zombies are dead, and left out. */
export async function listProcesses(pid?: number): Promise<ProcessInfo[]> {
  if (process.platform === 'linux') return (pid ? [String(pid)] : fs.readdirSync('/proc')).flatMap(fromProc)
  const all = process.platform === 'win32' ? await fromWindows() : await fromPs()
  return pid ? all.filter((info) => info.pid === pid) : all
}

let bootId: string | undefined

function fromProc(name: string): ProcessInfo[] {
  const stat = /^\d+$/.test(name) ? readProc(`${name}/stat`) : ''
  // The program's name comes before these fields, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  if (!stat || fields[0] === 'Z') return []
  bootId ??= readProc('sys/kernel/random/boot_id').trim()
  let environment: string | undefined
  const carries = (marker: string): boolean => {
    environment ??= `\0${readProc(`${name}/environ`)}`
    return environment.includes(`\0${marker}\0`)
  }
  const started = `${bootId}/${fields[19]}`
  return [{ pid: Number(name), parent: Number(fields[1]), group: Number(fields[2]), started, carries }]
}

function readProc(file: string): string {
  try {
    return fs.readFileSync(`/proc/${file}`, 'utf8')
  } catch (error) {
    // Having no descriptor to read it with says nothing of the process.
    if (['EMFILE', 'ENFILE'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
    return '' // It has just ended, or it is another user's.
  }
}

async function fromPs(): Promise<ProcessInfo[]> {
  const rows = await rowsOf('/bin/ps', ['-xwwE', '-o', 'pid=,ppid=,pgid=,state=,lstart=,command='])
  return rows
    .filter((row) => !row[3]?.startsWith('Z'))
    .map(([pid, parent, group, _state, ...rest]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: rest.slice(0, 5).join(' '),
      carries: (marker) => rest.includes(marker),
    }))
}

/** Windows has no groups, and keeps the number of a dead parent, which a younger process may have taken since. */
async function fromWindows(): Promise<ProcessInfo[]> {
  const query =
    'Get-CimInstance Win32_Process | % { $_.ProcessId, $_.ParentProcessId, $_.CreationDate.Ticks -join " " }'
  const rows = await rowsOf('powershell.exe', ['-NoProfile', '-Command', query])
  const startOf = new Map(rows.map(([pid, , started]) => [pid, Number(started)]))
  return rows.map(([pid, parent, started = '']) => ({
    pid: Number(pid),
    parent: (startOf.get(parent) ?? Infinity) <= Number(started) ? Number(parent) : 0,
    group: 0,
    started,
    carries: () => false,
  }))
}

async function rowsOf(program: string, args: string[]): Promise<string[][]> {
  const [{ execFile }, { promisify }] = await Promise.all([import('node:child_process'), import('node:util')])
  const env = { ...process.env, LC_ALL: 'C', TZ: 'UTC' }
  const { stdout } = await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 26, timeout: 10_000 })
  return stdout.split('\n').flatMap((line) => (line.trim() ? [line.trim().split(/\s+/)] : []))
}

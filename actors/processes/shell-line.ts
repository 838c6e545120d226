import fs from 'node:fs'
import path from 'node:path'
import { cacheVariables } from './environment.ts'
import type { CommandLine } from './sandbox.ts'

const shells = ['/bin/bash', '/usr/bin/bash', '/usr/local/bin/bash', '/run/current-system/sw/bin/bash']

/** The command line that runs a script: in bash, or sh where there is none, or PowerShell on Windows. */
export function shellLine(script: string, platform: NodeJS.Platform = process.platform): CommandLine {
  if (platform !== 'win32') return [shells.find((shell) => fs.existsSync(shell)) ?? '/bin/sh', '-c', script]
  const whole = [
    "$ProgressPreference = 'SilentlyContinue'",
    '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
    // A restricted token cannot write to the project's cache folder, only to the TEMP that it was given.
    ...Object.entries(cacheVariables).map(
      ([name, folder]) => `if ($env:TROUPE_CONFINED) { $env:${name} = Join-Path $env:TEMP '${folder}' }`,
    ),
    script,
    'if (-not $?) { exit [Math]::Max(1, [int]$LASTEXITCODE) }',
  ].join('\n')
  const program = path.win32.join(
    process.env.SystemRoot ?? 'C:\\Windows',
    'System32/WindowsPowerShell/v1.0/powershell.exe',
  )
  const encoded = Buffer.from(whole, 'utf16le').toString('base64')
  return [program, '-NoProfile', '-NonInteractive', '-OutputFormat', 'Text', '-EncodedCommand', encoded]
}

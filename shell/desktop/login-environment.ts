import { spawnSync } from 'node:child_process'

/**
 * The variables that the user's terminal has. An app started from the Dock or a launcher inherits almost none, so its
 * agents would find neither the user's tools, nor a proxy, nor a key. Empty if the shell does not answer in time.
 */
export function loginEnvironment(node: string, env: NodeJS.ProcessEnv, patienceMs = 5000): NodeJS.ProcessEnv {
  if (!env.SHELL || env.TERM) return {}
  // A profile may print anything, so the answer stands between two NUL characters.
  const script = 'const mark = String.fromCharCode(0); mark + JSON.stringify(process.env) + mark'
  const { stdout } = spawnSync(env.SHELL, ['-i', '-l', '-c', `"$TROUPE_NODE" -p '${script}'`], {
    env: { ...env, TROUPE_NODE: node },
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    timeout: patienceMs,
    // An interactive shell ignores SIGTERM.
    killSignal: 'SIGKILL',
  })
  return JSON.parse(/\0(\{.*\})\0/.exec(stdout ?? '')?.[1] ?? '{}')
}

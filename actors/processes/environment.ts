import os from 'node:os'
import path from 'node:path'
import { settingsText } from './paths.ts'
import type { Space } from './space.ts'

const anyOf = (patterns: string): RegExp => new RegExp(`^(${patterns.trim().split(/\s+/).join('|')})$`, 'i')

/** An allow-list, since a secret can go by any name. */
const passed = anyOf(`
  PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_.* TZ CI TMPDIR TMP TEMP XDG_(CONFIG|DATA|CACHE)_(HOME|DIRS)
  (HTTPS?|ALL|NO)_PROXY SSL_CERT_(FILE|DIR) NODE_EXTRA_CA_CERTS (REQUESTS|CURL)_CA_BUNDLE GIT_SSL_CAINFO
  GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL) CC CXX AR (C|CXX|CPP|LD|MAKE|RUST)FLAGS CPATH (LD_)?LIBRARY_PATH PKG_CONFIG_PATH
  CMAKE_.* SDKROOT DEVELOPER_DIR NODE_(ENV|PATH) NPM_CONFIG_(REGISTRY|CAFILE|PREFIX) (NVM|FNM|ASDF|MISE|SDKMAN)_.*DIR
  (JAVA|ANDROID|MAVEN|CUDA|RUSTUP|CARGO|GEM|PNPM|VOLTA|PYTHON)_?HOME (PYENV|RBENV|DOTNET|VCPKG|ANDROID_SDK)_ROOT
  PYTHONPATH VIRTUAL_ENV CONDA_(PREFIX|DEFAULT_ENV|EXE) (PIP|UV)_(.*INDEX.*|CERT|TRUSTED_HOST) GEM_PATH CLASSPATH
  GO(PATH|ROOT|FLAGS|PROXY|PRIVATE|SUMDB|NOSUMDB|TOOLCHAIN|OS|ARCH) CGO_.* RUSTUP_TOOLCHAIN HOMEBREW_PREFIX NIX_.*
  SystemRoot SystemDrive windir ComSpec PATHEXT USERPROFILE USERNAME HOMEDRIVE HOMEPATH (LOCAL)?APPDATA Program.*
  CommonProgram.* PSModulePath PROCESSOR_.* NUMBER_OF_PROCESSORS OS INCLUDE LIB LIBPATH`)

const secretName = /key|token|secret|passw|credential|auth(?!or_)/i
const passwordInUrl = /\/\/[^/\s]*@|^[^/\s]+:[^/\s]+@/

/** Nobody can type into a command, so nothing may wait for a pager, an editor or a password. */
const unattended = { TERM: 'dumb', NO_COLOR: '1', PAGER: 'cat', GIT_EDITOR: 'true', GIT_TERMINAL_PROMPT: '0' }

/** Where each toolchain keeps its downloads, under the project's cache folder. */
export const cacheVariables = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  pnpm_config_store_dir: 'pnpm',
  YARN_GLOBAL_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  CARGO_HOME: 'cargo',
  GOCACHE: 'go-build',
  GOMODCACHE: 'go-modules',
  GRADLE_USER_HOME: 'gradle',
  NUGET_PACKAGES: 'nuget',
  DOTNET_CLI_HOME: 'dotnet',
}

/** The environment of a command: what builds need, and no secret. */
export function commandEnvironment(space: Space, from: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  const kept = Object.entries(from).filter(
    ([name, value = '']) => passed.test(name) && !secretName.test(name) && !passwordInUrl.test(value),
  )
  const filtered = { ...Object.fromEntries(kept), ...unattended }
  if (!space.confined) return filtered
  const { temporary, cache } = space
  const caches = Object.entries(cacheVariables).map(([name, folder]) => [name, path.join(cache, folder)])
  return {
    ...filtered,
    ...Object.fromEntries(caches),
    ...{ TMPDIR: temporary, TMP: temporary, TEMP: temporary, TROUPE_CONFINED: '1' },
    npm_config_userconfig: path.join(cache, 'npmrc'),
  }
}

/** The user's `.npmrc` is hidden for its tokens, but without its mirrors an install may have nowhere to go. */
export function npmMirrors(): string {
  const lines = settingsText(path.join(os.homedir(), '.npmrc')).split(/\r?\n/)
  const mirrors = lines.filter(
    (line) => /^\s*((@[\w.-]+:)?registry|cafile)\s*=/.test(line) && !passwordInUrl.test(line),
  )
  return mirrors.map((line) => `${line}\n`).join('')
}

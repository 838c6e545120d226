import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { realPath } from './paths.ts'

const words = (text: string): string[] => text.trim().split(/\s+/)

const browsersAndChats = [
  ...words('Google/Chrome Chromium BraveSoftware Firefox Mozilla Vivaldi Arc Microsoft/Edge Slack discord Signal'),
  'Microsoft Edge',
  'Code/User/globalStorage',
  'Cursor/User/globalStorage',
]

const credentialsInConfig = [
  ...words(`gh hub glab-cli gcloud doctl hcloud op rclone sops helm containers configstore git/credentials 1Password
    Bitwarden keepassxc google-chrome google-chrome-beta chromium microsoft-edge opera mozilla vivaldi github-copilot
    opencode goose Claude .wrangler pypoetry/auth.toml composer/auth.json`),
  ...browsersAndChats,
]

const credentialsInData = words('keyrings kwalletd opencode/auth.json uv/credentials fish/fish_history')

const credentialsInHome = [
  ...words(`.ssh .gnupg .aws .azure .oci .aliyun .kube .docker .password-store .pki .vault-token .terraform.d .Xauthority
    .netrc _netrc .git-credentials .git-credential-cache .cache/git/credential .subversion/auth .pgpass .my.cnf .s3cfg
    .npmrc .yarnrc.yml .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml .m2/settings.xml
    .gradle/gradle.properties .cache/huggingface/token .cache/huggingface/stored_tokens .bash_history .zsh_history
    .mozilla .thunderbird .var/app snap/firefox snap/chromium .colima .orbstack .rd .lima .1password
    .claude .claude.json .codex .gemini .qwen .continue .cursor .copilot .pi .dsh .aider.conf.yml
    Library/Keychains Library/Cookies Library/Safari Library/Containers AppData/Roaming/gcloud
    AppData/Roaming/Microsoft/Credentials AppData/Local/Microsoft/Credentials AppData/Roaming/Microsoft/Protect`),
  'Library/Group Containers',
  'AppData/Roaming/GitHub CLI',
  ...['Library/Application Support', 'AppData/Local', 'AppData/Roaming'].flatMap((folder) =>
    browsersAndChats.map((name) => `${folder}/${name}`),
  ),
]

const credentialVariables = words(`GNUPGHOME GH_CONFIG_DIR DOCKER_CONFIG KUBECONFIG AWS_SHARED_CREDENTIALS_FILE NETRC
  CLOUDSDK_CONFIG GOOGLE_APPLICATION_CREDENTIALS AZURE_CONFIG_DIR PASSWORD_STORE_DIR CODEX_HOME CLAUDE_CONFIG_DIR
  SSH_AUTH_SOCK XAUTHORITY`)

const startupInHome =
  words(`.gitconfig .config/git .profile .bashrc .bash_profile .bash_login .bash_logout .zshenv .zshrc
  .zprofile .zlogin .config/fish .config/autostart .config/systemd .config/environment.d Library/LaunchAgents`)

const under = (folder: string | undefined, names: string[]): string[] =>
  folder ? names.map((name) => `${folder}${path.sep}${name}`) : []

/** The user's files that Git, a shell or the desktop runs unasked. */
export function startupPaths(): string[] {
  return under(realPath(os.homedir()), startupInHome).map((file) => path.normalize(file))
}

const trustedForMs = 1000
let latest: { home: string; at: number; paths: string[] } | undefined

/** Where the user's credentials are or would be, and where links among them lead. */
export function credentialPaths(): string[] {
  const home = os.homedir()
  if (latest?.home !== home || Date.now() - latest.at > trustedForMs)
    latest = { home, at: Date.now(), paths: findCredentials(realPath(home)) }
  return latest.paths
}

function findCredentials(home: string): string[] {
  const { env } = process
  const named = [
    ...under(home, credentialsInHome),
    ...[`${home}/.config`, env.XDG_CONFIG_HOME].flatMap((folder) => under(folder, credentialsInConfig)),
    ...[`${home}/.local/share`, env.XDG_DATA_HOME].flatMap((folder) => under(folder, credentialsInData)),
    ...credentialVariables.flatMap((name) => env[name]?.split(path.delimiter) ?? []),
  ].filter((file) => path.isAbsolute(file))
  const existing = named.filter((file) => fs.existsSync(file)).map((file) => realPath(file))
  const spelled = process.platform === 'win32' ? named.map((file) => path.normalize(file)) : named
  // People turn a credential file off by pointing it at /dev/null.
  return [...new Set([...spelled, ...existing])].filter((file) => !file.startsWith('/dev/null'))
}

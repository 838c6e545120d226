// Packages the desktop app for the system and processor that it runs on, with the Node that runs it.
const fs = require('node:fs')
const path = require('node:path')
const { packages } = require('./package-lock.json')

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env
const nodeFolder = path.dirname(process.execPath)

/** What the build loads at run time, and npm installed for this system. */
const installed = Object.keys(packages).filter((place) => place && !packages[place].dev && fs.existsSync(place))

module.exports = {
  appId: 'app.troupe.desktop',
  productName: 'Troupe',
  copyright: 'The Troupe authors',
  electronVersion: packages['node_modules/electron'].version,
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the builder fills these in
  artifactName: 'Troupe-${version}-${os}-${arch}.${ext}',
  icon: 'shell/desktop/icon.png',
  directories: { app: 'dist/desktop', output: 'dist/release' },
  extraMetadata: {
    author: { name: 'The Troupe authors' },
    homepage: GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`,
  },
  // The archive holds only the frame, which is bundled and has no packages to install.
  beforeBuild: async () => false,
  publish: null,

  // Troupe runs on plain Node, which cannot read an archive.
  extraResources: [
    { from: 'dist', to: 'troupe/dist', filter: ['**', '!desktop', '!release'] },
    ...['LICENSE', ...installed].map((from) => ({ from, to: `troupe/${from}` })),
    { from: process.execPath, to: `troupe/${path.basename(process.execPath)}` },
    { from: path.join(nodeFolder, process.platform === 'win32' ? '.' : '..', 'LICENSE'), to: 'troupe/LICENSE.node' },
  ],

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
  },

  // The identity "-" signs ad hoc, without which Apple's processors run nothing.
  mac: { target: 'dmg', category: 'public.app-category.productivity', identity: '-' },
  win: { target: 'nsis' },
  // No AppImage: it cannot carry the helper that Chromium's sandbox needs on many systems.
  linux: {
    target: ['deb', 'tar.gz'],
    category: 'Utility',
    executableName: 'troupe-desktop',
    maintainer: 'The Troupe authors',
  },
}

const os = require('node:os')
const path = require('node:path')

/** The platform's place for this user's downloads of Troupe. It does not follow `TROUPE_HOME`. */
function cacheFolder() {
  const { LOCALAPPDATA, XDG_CACHE_HOME = '' } = process.env
  const home = os.homedir()
  if (process.platform === 'win32') return path.join(LOCALAPPDATA || path.join(home, 'AppData/Local'), 'troupe/Cache')
  if (path.isAbsolute(XDG_CACHE_HOME)) return path.join(XDG_CACHE_HOME, 'troupe')
  return path.join(home, process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'troupe')
}

module.exports = { cacheFolder }

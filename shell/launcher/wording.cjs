// The launcher runs before anything is built, so it has its own sentences. Any Node must be able to parse this file.
const wordings = {
  notBuilt: {
    en: 'Troupe has not been built; run "npm run build" in its folder.',
    zh: 'Troupe 尚未构建，请在其目录中运行“npm run build”。',
  },
  tooOld: {
    en: 'Troupe cannot start on Node {}; install Node 24 or later.',
    zh: 'Troupe 无法在 Node {} 上启动，请安装 Node 24 或更高版本。',
  },
  getting: {
    en: 'Troupe runs on Node 24 and this is {}, so it is getting its own copy from {} (only once).',
    zh: 'Troupe 需要 Node 24，而当前版本为 {}，正在从 {} 获取一份专用副本（仅此一次）。',
  },
  sourceFailed: { en: 'That did not work: {}', zh: '获取失败：{}' },
  waiting: {
    en: 'Waiting for another command that is preparing {}.',
    zh: '另一条命令正在准备 {}，请稍候。',
  },
  noNode: {
    en: 'Troupe could not get Node 24 ({}); install Node 24 or later, or put that right and try again.',
    zh: 'Troupe 无法获取 Node 24（{}）；请安装 Node 24 或更高版本，或排除该问题后重试。',
  },
  notNpm: {
    en: 'Run this with npm, as in "npm start" or "npm test".',
    zh: '请通过 npm 运行，例如“npm start”或“npm test”。',
  },
  cannotStart: { en: 'Troupe could not start {} ({}).', zh: 'Troupe 无法启动 {}（{}）。' },
}

/**
 * Prints a sentence on stderr in the user's language, with the details in place of each `{}` in turn.
 * @param {keyof typeof wordings} name
 * @param {string[]} details
 */
function say(name, ...details) {
  const locale = Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en'
  console.error(wordings[name][locale].replace(/\{\}/g, () => String(details.shift())))
}

/** @type {(...sentence: Parameters<typeof say>) => never} */
const fail = (...sentence) => {
  say(...sentence)
  process.exit(1)
}

module.exports = { say, fail }

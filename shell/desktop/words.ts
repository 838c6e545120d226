import type { Locale } from '../../contracts/fault.ts'

/** Electron labels its standard items in English only, so they are here too, each under the name of its role. */
const table = {
  file: ['File', '文件'],
  edit: ['Edit', '编辑'],
  view: ['View', '视图'],
  window: ['Window', '窗口'],
  newChat: ['New Chat', '新对话'],
  search: ['Search…', '搜索…'],
  settings: ['Settings…', '设置…'],
  inspector: ['Inspector', '检查器'],
  show: ['Show Troupe', '显示 Troupe'],
  about: ['About Troupe', '关于 Troupe'],
  hide: ['Hide Troupe', '隐藏 Troupe'],
  hideOthers: ['Hide Others', '隐藏其他'],
  quit: ['Quit Troupe', '退出 Troupe'],
  close: ['Close Window', '关闭窗口'],
  minimize: ['Minimize', '最小化'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  cut: ['Cut', '剪切'],
  copy: ['Copy', '复制'],
  paste: ['Paste', '粘贴'],
  selectAll: ['Select All', '全选'],
  reload: ['Reload', '重新加载'],
  resetZoom: ['Actual Size', '实际大小'],
  zoomIn: ['Zoom In', '放大'],
  zoomOut: ['Zoom Out', '缩小'],
  togglefullscreen: ['Full Screen', '全屏'],
  cannotRun: ['Troupe cannot run', 'Troupe 无法运行'],
} as const

export type Word = keyof typeof table

export const word = (key: Word, locale: Locale): string => table[key][locale === 'zh' ? 1 : 0]

export const localeOf = (tag: unknown): Locale => (String(tag).startsWith('zh') ? 'zh' : 'en')

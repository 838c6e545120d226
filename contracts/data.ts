import { defineFaults } from './fault.ts'

export interface Progress {
  type: 'progress'
  /** From 0 to 1. */
  fraction: number
}

export interface BackedUp {
  type: 'done'
  file: string
  bytes: number
  /** What could not go in, relative to the data folder: links that lead elsewhere, and what cannot be read. */
  skipped: string[]
}

export interface Restored {
  type: 'done'
  /** When the backup was made. */
  madeAt: number
  /** The folder that holds what was there before. */
  setAside: string
}

export interface Cleared {
  /** The connections whose keys the keychain would not delete. */
  keysLeft: string[]
}

export const dataFault = defineFaults('data', {
  busy: {
    en: 'A backup, restore or clearing is already under way; try again when it has ended.',
    zh: '已有备份、恢复或清除操作正在进行，请在其结束后重试。',
  },
  notAbsolute: {
    en: 'Give the full path of the file, not "{path}".',
    zh: '请提供文件的完整路径，而不是“{path}”。',
    badInput: true,
  },
  missing: { en: '{path} does not exist.', zh: '{path} 不存在。', badInput: true },
  exists: {
    en: '{path} already exists; choose another name, or ask to overwrite it.',
    zh: '{path} 已存在；请改用其他名称，或选择覆盖它。',
    badInput: true,
  },
  insideDataFolder: {
    en: '{path} is inside the data folder, and would be lost with it; choose another place.',
    zh: '{path} 位于数据文件夹内，会随其一同丢失；请选择其他位置。',
    badInput: true,
  },
  shrank: {
    en: '{path} was cut short while it was being backed up; try again.',
    zh: '{path} 在备份过程中被截短，请重试。',
  },
  notABackup: {
    en: '{path} is not a Troupe backup, so nothing was changed.',
    zh: '{path} 不是 Troupe 的备份，未作任何改动。',
    badInput: true,
  },
  damaged: {
    en: 'The backup {path} is damaged or cut short ({reason}), so nothing was changed.',
    zh: '备份 {path} 已损坏或不完整（{reason}），未作任何改动。',
    badInput: true,
  },
  newer: {
    en: 'The backup {path} was made by a newer Troupe; update Troupe to restore it.',
    zh: '备份 {path} 由更新版本的 Troupe 生成；请升级 Troupe 后再恢复。',
    badInput: true,
  },
  unsafe: {
    en: 'The backup {path} holds "{entry}", which no Troupe backup may, so nothing was changed.',
    zh: '备份 {path} 含有 Troupe 备份不应包含的“{entry}”，未作任何改动。',
    badInput: true,
  },
  noRoom: {
    en: 'The backup {path} unpacks to more than the {megabytes} MB that are free, so nothing was changed.',
    zh: '备份 {path} 解压后将超过 {megabytes} MB 的可用空间，未作任何改动。',
  },
  tooManyFiles: {
    en: '{path} holds more than {limit} files, which is the most that a backup may.',
    zh: '{path} 中的文件超过了备份的上限 {limit} 个。',
    badInput: true,
  },
  unconfirmed: {
    en: 'Nothing was cleared, because there is no terminal to ask on; add --yes to go ahead.',
    zh: '没有可用于确认的终端，因此未清除任何内容；如需继续，请加上 --yes。',
    badInput: true,
  },
  keysLeft: {
    en: 'The keychain would not delete the keys of {names}; remove the entries of "Troupe" from it yourself.',
    zh: '钥匙串未能删除 {names} 的密钥；请手动删除其中名为“Troupe”的条目。',
  },
  promptTaken: { en: 'A saved prompt is already called /{name}.', zh: '已有名为 /{name} 的提示词。', badInput: true },
  promptMissing: { en: 'No saved prompt is called /{name}.', zh: '没有名为 /{name} 的提示词。', badInput: true },
  promptChanged: {
    en: '/{name} was changed elsewhere while you edited it; copy your text, and open it again.',
    zh: '在你编辑期间，/{name} 已在别处被修改；请复制你的文本，然后重新打开它。',
    badInput: true,
  },
  tooManyPrompts: {
    en: 'At most {limit} prompts can be saved; remove one first.',
    zh: '最多只能保存 {limit} 条提示词，请先移除一条。',
    badInput: true,
  },
  zeroLimit: {
    en: 'A limit of 0 would stop every turn; give a larger one, or reset it.',
    zh: '上限为 0 会使每一轮都无法进行；请设置更大的值，或将其重置。',
    badInput: true,
  },
})

import { defineFaults } from './fault.ts'

export const storageFault = defineFaults('storage', {
  full: {
    en: 'The disk that holds {path} is full; free some space and try again (all that was saved before is intact).',
    zh: '{path} 所在的磁盘已满，请释放空间后重试（此前保存的内容完好无损）。',
  },
  damaged: {
    en: 'The database {path} is damaged and has been left as it is; bring back a backup with "troupe data restore FILE", or move it away to start afresh.',
    zh: '数据库 {path} 已损坏，Troupe 未作任何改动；请用 "troupe data restore FILE" 从备份恢复，或将它移走后重新开始。',
  },
  foreign: {
    en: "{path} is another program's database and has been left as it is; move it away, or use another data folder.",
    zh: '{path} 是其他程序的数据库，Troupe 未作任何改动；请将它移走，或改用其他数据文件夹。',
  },
  newer: {
    en: 'The database {path} was written by a newer Troupe and has been left as it is; update Troupe to open it.',
    zh: '数据库 {path} 由更新版本的 Troupe 写入，未作任何改动；请升级 Troupe 后再打开。',
  },
  locked: {
    en: 'Another program has locked the database {path}; close that program and try again.',
    zh: '数据库 {path} 被其他程序锁定，请关闭该程序后重试。',
  },
  unusable: { en: '{path} cannot be read or written ({reason}).', zh: '无法读写 {path}（{reason}）。' },
})

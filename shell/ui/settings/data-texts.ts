import { defineTexts } from '../language/texts.ts'

export const t = defineTexts({
  title: ['Your data', '你的数据'],
  backup: ['Backup', '备份'],
  backupAbout: [
    'One file with your conversations, settings, checkpoints, artifacts and the default workspace. It holds no keys.',
    '将对话、设置、检查点、产物和默认工作区保存为一个文件，其中不含密钥。',
  ],
  backUp: ['Back up', '备份'],
  restore: ['Restore', '恢复'],
  restoreAbout: [
    'Bring back a backup. Running work is interrupted, and the present data is set aside, not deleted.',
    '从备份恢复。正在进行的任务会被中断，当前数据会被移到一旁保留，不会删除。',
  ],
  clear: ['Clear local data', '清除本地数据'],
  clearAbout: ['Start afresh, as on the first run.', '回到首次运行时的状态。'],
  file: ['Backup file', '备份文件'],
  fileHint: ['Its full path on this computer.', '该文件在本机上的完整路径。'],
  choose: ['Choose…', '选择…'],
  overwrite: ['Overwrite it', '覆盖该文件'],
  progress: ['Progress', '进度'],
  backedUp: ['Backed up to {file} ({size}).', '已备份到 {file}（{size}）。'],
  skipped: [
    'These were left out, as unreadable or as links to elsewhere:',
    '以下内容因无法读取或是指向别处的链接而未备份：',
  ],
  restored: [
    'The backup of {when} is restored. What was there before is in {folder}.',
    '已恢复 {when} 的备份。此前的数据保存在 {folder}。',
  ],
  goes: ['Deleted for good', '将被永久删除'],
  whatGoes: [
    'All conversations and drafts, the list of projects, connections and their keys, limits, saved prompts, checkpoints, artifacts, and copies that a restore set aside.',
    '所有对话和草稿、项目列表、模型连接及其密钥、上限、提示词、检查点、产物，以及恢复时保留的旧数据。',
  ],
  stays: ['Kept', '将被保留'],
  whatStays: [
    "Your projects' own folders, your backup files, whatever else you keep in the data folder, and the language and theme.",
    '各项目自己的文件夹、你的备份文件、你放在数据文件夹中的其他内容，以及语言和主题。',
  ],
  workspace: ["Delete the default workspace's files too", '同时删除默认工作区中的文件'],
  workspaceHint: ['They were made in conversations that had no project.', '这些文件由不属于任何项目的对话生成。'],
})

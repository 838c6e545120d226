import { defineTexts } from './texts.ts'

/** The words that many views share. */
export const words = defineTexts({
  add: ['Add', '添加'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  copied: ['Copied', '已复制'],
  copy: ['Copy', '复制'],
  delete: ['Delete', '删除'],
  edit: ['Edit', '编辑'],
  loading: ['Loading…', '加载中…'],
  name: ['Name', '名称'],
  remove: ['Remove', '移除'],
  retry: ['Try again', '重试'],
  save: ['Save', '保存'],
})

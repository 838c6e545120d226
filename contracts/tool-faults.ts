import { defineFaults } from './fault.ts'

/** Why a tool call failed. The model reads these as the call's result. */
export const toolFault = defineFaults('tool', {
  unknown: {
    en: 'There is no tool called "{name}"; the tools are {names}.',
    zh: '没有名为“{name}”的工具；可用的工具有 {names}。',
  },
  notJson: {
    en: 'The call was not run, because its arguments are cut off or are not JSON ({reason}); send it again, in smaller parts if it is long.',
    zh: '参数被截断或不是有效的 JSON（{reason}），调用未执行；请重新发送，内容较长时请分批发送。',
  },
  timedOut: { en: 'It was stopped at its time limit of {seconds} s.', zh: '已达到 {seconds} 秒的时间上限，已停止。' },

  missing: { en: '{path} does not exist.', zh: '{path} 不存在。' },
  isFolder: { en: '{path} is a folder, not a file.', zh: '{path} 是文件夹，不是文件。' },
  notFolder: { en: '{path} is not a folder, or lies under a file.', zh: '{path} 不是文件夹，或其上级路径是文件。' },
  special: { en: '{path} is a pipe, a socket or a device, not a file.', zh: '{path} 是管道、套接字或设备，不是文件。' },
  linkLoop: { en: '{path} leads through too many links.', zh: '{path} 经过的链接层数过多。' },
  changedMeanwhile: {
    en: '{path} changed while it was being used and was left as it is; try again.',
    zh: '{path} 在使用期间发生了变化，未作改动；请重试。',
  },
  binary: {
    en: '{path} is not text: it is binary, UTF-32, or UTF-16 without a byte-order mark.',
    zh: '{path} 不是文本：它是二进制数据、UTF-32 或不带字节顺序标记的 UTF-16。',
  },
  tooLarge: {
    en: '{path} is over the limit of {megabytes} MB for this tool; use a command instead.',
    zh: '{path} 超过了此工具 {megabytes} MB 的上限，请改用命令处理。',
  },
  pastEnd: {
    en: '{path} ends at line {lines}, before the place asked for.',
    zh: '{path} 在第 {lines} 行结束，未到请求的位置。',
  },

  noMatch: {
    en: 'oldText was not found in {path}; read the file and copy the text exactly, with its indentation.',
    zh: '在 {path} 中找不到 oldText；请先读取文件，再连同缩进原样复制。',
  },
  manyMatches: {
    en: 'oldText occurs {count} times in {path}; add the lines around it, or set "all".',
    zh: 'oldText 在 {path} 中出现了 {count} 次；请加上前后几行，或设置 "all"。',
  },
  tooManyMatches: {
    en: 'oldText occurs more than {limit} times in {path}; use a command instead.',
    zh: 'oldText 在 {path} 中出现超过 {limit} 次，请改用命令处理。',
  },
  sameText: { en: 'oldText and newText are the same.', zh: 'oldText 与 newText 相同。' },
  unencodable: {
    en: '{path} is in {encoding}, which cannot hold "{character}", so it was left as it is; use other characters, or convert the file first.',
    zh: '{path} 的编码是 {encoding}，无法表示“{character}”，文件未作改动；请改用其他字符，或先转换文件编码。',
  },
  malformed: {
    en: '{path} has bytes that are not valid {encoding}, which this edit would damage, so it was left as it is.',
    zh: '{path} 含有无效的 {encoding} 字节，此次编辑会损坏它们，文件未作改动。',
  },
  searchFailed: { en: 'The search failed: {reason}', zh: '搜索失败：{reason}' },

  badUrl: { en: '"{url}" is not an http or https address.', zh: '“{url}”不是 http 或 https 地址。' },
  privateAddress: {
    en: '{host} is a private or local address; the user can allow these with "troupe project set --private-network on".',
    zh: '{host} 是内网或本机地址；用户可用 "troupe project set --private-network on" 允许访问。',
  },
  tooManyRedirects: { en: '{url} redirects more than {limit} times.', zh: '{url} 的重定向超过了 {limit} 次。' },
  tooIntricate: {
    en: '{url} is too large or too deeply nested to be turned into text in {seconds} s.',
    zh: '{url} 过大或嵌套过深，无法在 {seconds} 秒内转换为文本。',
  },
  unreachable: { en: '{url} could not be fetched ({reason}).', zh: '无法获取 {url}（{reason}）。' },
})

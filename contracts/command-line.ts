import { defineFaults } from './fault.ts'

export const commandLineFault = defineFaults('commandLine', {
  halfAConnection: {
    en: '{set} is set but {missing} is not; set both, or neither.',
    zh: '已设置 {set} 但未设置 {missing}；请同时设置两者，或都不设置。',
    badInput: true,
  },
  unknownProtocol: {
    en: 'TROUPE_MODEL_PROTOCOL is "{value}", but it must be one of {protocols}.',
    zh: 'TROUPE_MODEL_PROTOCOL 的值是“{value}”，但它只能是 {protocols} 之一。',
    badInput: true,
  },
  emptyVariable: { en: 'The variable {name} is not set.', zh: '未设置环境变量 {name}。', badInput: true },
  emptyKey: {
    en: 'There was no key on stdin; give one, or use --keyless.',
    zh: '标准输入中没有密钥；请提供密钥，或使用 --keyless。',
    badInput: true,
  },
  outputFailed: { en: 'The output could not be written ({reason}).', zh: '无法写入输出（{reason}）。' },
  bothPrices: {
    en: 'Give both --input-price and --output-price, or no price.',
    zh: '请同时提供 --input-price 和 --output-price，或都不提供。',
    badInput: true,
  },
  noSuchFile: { en: 'There is no file {path}.', zh: '找不到文件 {path}。', badInput: true },
  unreadable: { en: '{path} cannot be read ({reason}).', zh: '无法读取 {path}（{reason}）。', badInput: true },
  notAnImage: {
    en: '{path} is not a PNG, JPEG, GIF or WebP image of at most {megabytes} MB.',
    zh: '{path} 不是不超过 {megabytes} MB 的 PNG、JPEG、GIF 或 WebP 图片。',
    badInput: true,
  },
  inputTooLong: {
    en: 'The input is longer than {megabytes} MB; put it in a file in the project, and name the file.',
    zh: '输入超过 {megabytes} MB；请把它保存为项目中的文件，并在消息中指明该文件。',
    badInput: true,
  },
  inputNotText: { en: 'The input is not text.', zh: '输入不是文本。', badInput: true },
  nothingToContinue: {
    en: 'This folder has no conversation to continue.',
    zh: '此文件夹中没有可继续的对话。',
    badInput: true,
  },
  noQuestion: { en: 'The conversation is not waiting for an answer.', zh: '该对话没有在等待回答。', badInput: true },
  ambiguousProject: {
    en: 'Several projects are called "{name}"; give the id or the folder.',
    zh: '有多个项目名为“{name}”；请改用 id 或文件夹。',
    badInput: true,
  },
})

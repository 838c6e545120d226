import { defineFaults } from './fault.ts'

/** `url` is the address that was called, and `reason` is what the provider or the system said, with the key removed. */
export const modelFault = defineFaults('model', {
  badUrl: {
    en: '"{url}" is not the address of a model server; it should look like https://api.openai.com/v1.',
    zh: '“{url}”不是模型服务的地址；地址应形如 https://api.openai.com/v1。',
    badInput: true,
  },
  secretInUrl: {
    en: 'The address of {host} has a password or a key in it; leave that out and give it as the key instead.',
    zh: '{host} 的地址中含有密码或密钥；请将其去掉，改为通过密钥提供。',
    badInput: true,
  },
  badKey: {
    en: 'The API key has a line break or a character that no key has, at position {position}; copy it again.',
    zh: 'API 密钥的第 {position} 个字符是换行或密钥中不应出现的字符；请重新复制。',
    badInput: true,
  },
  badProxy: {
    en: '{variable} does not name an http:// or https:// proxy; set it to one, or add {host} to NO_PROXY.',
    zh: '{variable} 不是 http:// 或 https:// 代理；请改为这类代理，或将 {host} 加入 NO_PROXY。',
  },
  unreachable: {
    en: 'Nothing answers at {url} ({reason}); check the address and that the server is running.',
    zh: '{url} 没有响应（{reason}）；请检查地址，并确认服务已启动。',
  },
  proxyFailed: {
    en: '{url} could not be reached through the proxy ({reason}); check the proxy, or add the host to NO_PROXY.',
    zh: '无法通过代理访问 {url}（{reason}）；请检查代理，或将该主机加入 NO_PROXY。',
  },
  untrusted: {
    en: "The certificate of {url} is not trusted ({reason}); add its issuer to the system's store or to NODE_EXTRA_CA_CERTS.",
    zh: '{url} 的证书不受信任（{reason}）；请将其颁发者加入系统证书库或 NODE_EXTRA_CA_CERTS。',
  },
  wrongScheme: {
    en: 'The server at {url} does not speak that protocol; check whether the address should start with http:// or https://.',
    zh: '{url} 的服务不使用该协议；请确认地址应以 http:// 还是 https:// 开头。',
  },
  dropped: {
    en: 'The connection to {url} was lost ({reason}).',
    zh: '与 {url} 的连接已断开（{reason}）。',
  },
  stalled: {
    en: '{url} sent nothing for {seconds} seconds, so the call was given up.',
    zh: '{url} 已有 {seconds} 秒没有发送任何内容，调用已放弃。',
  },
  redirected: {
    en: '{url} redirects to {target}, which was not followed; if you trust that address, use it in the connection.',
    zh: '{url} 重定向到 {target}，Troupe 未跟随；如果你信任该地址，请在连接中直接使用它。',
  },
  wrongKey: {
    en: '{url} did not accept the API key ({reason}); check the key of this connection.',
    zh: '{url} 不接受该 API 密钥（{reason}）；请检查此连接的密钥。',
  },
  keyNeeded: {
    en: '{url} needs an API key, and this connection has none ({reason}).',
    zh: '{url} 需要 API 密钥，但此连接没有密钥（{reason}）。',
  },
  missingModel: {
    en: '{url} has no model "{model}" ({reason}); "troupe connection models" lists those it has.',
    zh: '{url} 没有模型“{model}”（{reason}）；可运行 "troupe connection models" 查看可用模型。',
  },
  noApi: {
    en: 'There is no model API at {url} ({reason}); check the address and the protocol.',
    zh: '{url} 不是模型 API（{reason}）；请检查地址和协议。',
  },
  noApiWithoutVersion: {
    en: 'There is no model API at {url} ({reason}); the address may need to be {suggestion}.',
    zh: '{url} 不是模型 API（{reason}）；地址可能应为 {suggestion}。',
  },
  rateLimited: {
    en: '{url} is limiting the rate of requests ({reason}); try again shortly.',
    zh: '{url} 限制了请求频率（{reason}）；请稍后再试。',
  },
  comeBackLater: {
    en: '{url} takes no more requests for now ({reason}); try again in {minutes} minutes, at {time}.',
    zh: '{url} 暂时不再接受请求（{reason}）；请在 {minutes} 分钟后（{time}）重试。',
  },
  quota: {
    en: 'The account at {url} has run out of credit or quota ({reason}).',
    zh: '{url} 的账户余额或配额已用尽（{reason}）。',
  },
  overflow: {
    en: 'The conversation is too long for the model "{model}" at {url} ({reason}).',
    zh: '对话对于 {url} 的模型“{model}”来说过长（{reason}）。',
  },
  unavailable: {
    en: '{url} is overloaded or failing ({reason}); try again shortly.',
    zh: '{url} 负载过高或出现故障（{reason}）；请稍后再试。',
  },
  adjusted: {
    en: '{url} needs its requests in another form ({reason}); the next one will have that form.',
    zh: '{url} 需要另一种形式的请求（{reason}）；下一次请求将采用该形式。',
  },
  refused: { en: '{url} refused the request ({reason}).', zh: '{url} 拒绝了请求（{reason}）。' },
  failed: { en: '{url} reported an error in its reply ({reason}).', zh: '{url} 在回复中报告了错误（{reason}）。' },
  filtered: {
    en: 'The content filter at {url} stopped the reply.',
    zh: '{url} 的内容过滤器中止了回复。',
  },
  cutOff: {
    en: 'The reply from {url} was cut off before its end.',
    zh: '来自 {url} 的回复在结束前被截断。',
  },
  malformed: {
    en: '{url} sent something that is not part of the {protocol} protocol ({reason}); check the protocol of this connection.',
    zh: '{url} 发送的内容不符合 {protocol} 协议（{reason}）；请检查此连接的协议。',
  },
  tooLarge: {
    en: 'The reply from {url} is too large ({reason}) and was stopped.',
    zh: '来自 {url} 的回复过大（{reason}），已被中止。',
  },
})

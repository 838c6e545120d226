import type { ConnectionProtocol } from './connection.ts'

/** What Troupe knows of a provider, so that a user need give only a key. */
export interface Preset {
  id: string
  /** In English and in Chinese. */
  label: readonly [string, string]
  protocol: ConnectionProtocol
  url: string
  /** Where a user gets a key. */
  keysPage?: string
  /** The variables in which its key is usually kept. */
  keyVariables?: string[]
  /** How only this provider's keys begin. */
  keyPrefix?: string
  /** Set for a server on the user's own machine, which needs no key. It names the variable that moves the server. */
  hostVariable?: string
  /** The families of models to start with, best first. */
  prefers: RegExp[]
  /** The model to try if the provider lists none. */
  model?: string
}

const openModels = [/qwen-?[3-9]/i, /gpt-oss/i, /llama-?(3\.[1-9]|4)/i, /qwen|mistral|devstral|glm/i]

export const presets: readonly Preset[] = [
  {
    id: 'openai',
    label: ['OpenAI', 'OpenAI'],
    protocol: 'openai-responses',
    url: 'https://api.openai.com/v1',
    keysPage: 'https://platform.openai.com/api-keys',
    keyVariables: ['OPENAI_API_KEY'],
    prefers: [/^gpt-[5-9][\d.]*$/, /^gpt-4(\.1|o)$/],
  },
  {
    id: 'anthropic',
    label: ['Anthropic', 'Anthropic'],
    protocol: 'anthropic',
    url: 'https://api.anthropic.com/v1',
    keysPage: 'https://console.anthropic.com/settings/keys',
    keyVariables: ['ANTHROPIC_API_KEY'],
    keyPrefix: 'sk-ant-',
    prefers: [/^claude-sonnet-/, /^claude-opus-/],
  },
  {
    id: 'gemini',
    label: ['Google Gemini', 'Google Gemini'],
    protocol: 'openai-chat',
    url: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keysPage: 'https://aistudio.google.com/apikey',
    keyVariables: ['GEMINI_API_KEY'],
    keyPrefix: 'AIza',
    prefers: [/gemini-flash-latest$/, /gemini-[\d.]+-flash$/, /gemini-[\d.]+-pro$/],
  },
  {
    id: 'deepseek',
    label: ['DeepSeek', 'DeepSeek'],
    protocol: 'openai-chat',
    url: 'https://api.deepseek.com/v1',
    keysPage: 'https://platform.deepseek.com/api_keys',
    keyVariables: ['DEEPSEEK_API_KEY'],
    prefers: [/^deepseek-chat$/, /^deepseek-(v[\d.]+-)?flash$/],
  },
  {
    id: 'openrouter',
    label: ['OpenRouter', 'OpenRouter'],
    protocol: 'openai-chat',
    url: 'https://openrouter.ai/api/v1',
    keysPage: 'https://openrouter.ai/settings/keys',
    keyVariables: ['OPENROUTER_API_KEY'],
    keyPrefix: 'sk-or-',
    prefers: [/^anthropic\/claude-sonnet-[\d.]+$/, /^openai\/gpt-[\d.]+$/],
  },
  {
    id: 'xai',
    label: ['xAI', 'xAI'],
    protocol: 'openai-chat',
    url: 'https://api.x.ai/v1',
    keysPage: 'https://console.x.ai',
    keyVariables: ['XAI_API_KEY'],
    keyPrefix: 'xai-',
    prefers: [/^grok-[\d.]+(-\d{4})?$/],
  },
  {
    id: 'mistral',
    label: ['Mistral', 'Mistral'],
    protocol: 'openai-chat',
    url: 'https://api.mistral.ai/v1',
    keysPage: 'https://console.mistral.ai/api-keys',
    keyVariables: ['MISTRAL_API_KEY'],
    prefers: [/^mistral-medium-latest$/, /^mistral-(large|small)-latest$/],
  },
  {
    id: 'groq',
    label: ['Groq', 'Groq'],
    protocol: 'openai-chat',
    url: 'https://api.groq.com/openai/v1',
    keysPage: 'https://console.groq.com/keys',
    keyVariables: ['GROQ_API_KEY'],
    keyPrefix: 'gsk_',
    prefers: [/^openai\/gpt-oss-120b$/, /^llama-.*-versatile$/],
  },
  {
    id: 'qwen',
    label: ['Alibaba Qwen', '阿里云百炼'],
    protocol: 'openai-chat',
    url: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    keysPage: 'https://bailian.console.aliyun.com',
    keyVariables: ['DASHSCOPE_API_KEY'],
    prefers: [/^qwen[\d.]*-plus$/, /^qwen[\d.]*-max$/],
    model: 'qwen-plus',
  },
  {
    id: 'kimi',
    label: ['Moonshot Kimi', '月之暗面 Kimi'],
    protocol: 'openai-chat',
    url: 'https://api.moonshot.cn/v1',
    keysPage: 'https://platform.moonshot.cn/console/api-keys',
    keyVariables: ['MOONSHOT_API_KEY'],
    prefers: [/^kimi-k[\d.]+$/, /^kimi-k/],
  },
  {
    id: 'zhipu',
    label: ['Zhipu GLM', '智谱 GLM'],
    protocol: 'openai-chat',
    url: 'https://open.bigmodel.cn/api/paas/v4',
    keysPage: 'https://open.bigmodel.cn',
    keyVariables: ['ZHIPUAI_API_KEY', 'ZHIPU_API_KEY'],
    prefers: [/^glm-[\d.]+$/],
    model: 'glm-4.6',
  },
  {
    id: 'minimax',
    label: ['MiniMax', 'MiniMax'],
    protocol: 'openai-chat',
    url: 'https://api.minimaxi.com/v1',
    keysPage: 'https://platform.minimaxi.com',
    keyVariables: ['MINIMAX_API_KEY'],
    prefers: [/^MiniMax-M[\d.]+$/],
    model: 'MiniMax-M2.7',
  },
  {
    id: 'doubao',
    label: ['Volcengine Doubao', '火山方舟豆包'],
    protocol: 'openai-chat',
    url: 'https://ark.cn-beijing.volces.com/api/v3',
    keysPage: 'https://console.volcengine.com/ark',
    keyVariables: ['ARK_API_KEY'],
    prefers: [/^doubao-seed-[\d-]+(pro-\d+)?$/],
  },
  {
    id: 'siliconflow',
    label: ['SiliconFlow', '硅基流动'],
    protocol: 'openai-chat',
    url: 'https://api.siliconflow.cn/v1',
    keysPage: 'https://cloud.siliconflow.cn/me/account/ak',
    keyVariables: ['SILICONFLOW_API_KEY'],
    prefers: [/^deepseek-ai\/DeepSeek-V[\d.]+$/],
  },
  {
    id: 'ollama',
    label: ['Ollama', 'Ollama'],
    protocol: 'openai-chat',
    url: 'http://127.0.0.1:11434/v1',
    hostVariable: 'OLLAMA_HOST',
    prefers: openModels,
  },
  {
    id: 'lmstudio',
    label: ['LM Studio', 'LM Studio'],
    protocol: 'openai-chat',
    url: 'http://127.0.0.1:1234/v1',
    hostVariable: 'LM_STUDIO_HOST',
    prefers: openModels,
  },
  {
    id: 'openai-images',
    label: ['OpenAI Images', 'OpenAI 图像'],
    protocol: 'openai-images',
    url: 'https://api.openai.com/v1',
    keysPage: 'https://platform.openai.com/api-keys',
    keyVariables: ['OPENAI_API_KEY'],
    prefers: [/^gpt-image-[\d.]+$/, /^dall-e-3$/],
  },
]

export const presetNamed = (id: string | undefined): Preset | undefined => presets.find((preset) => preset.id === id)

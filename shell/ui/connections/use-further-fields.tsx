import { type Signal, useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import type { Connection, ConnectionSettings } from '../../../contracts/connection.ts'
import type { ReasoningEffort } from '../../../contracts/model.ts'
import { SelectField, TextField } from '../design/field.tsx'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  contextWindow: ['Context window (tokens)', '上下文窗口（token）'],
  maxOutputTokens: ['Longest reply (tokens)', '最长回复（token）'],
  inputPrice: ['Input, $ per million', '输入价格（美元/百万）'],
  outputPrice: ['Output, $ per million', '输出价格（美元/百万）'],
  imagePrice: ['Or $ per image', '或每张图片的价格（美元）'],
  effort: ['Reasoning effort', '推理强度'],
  usual: ["The model's own", '模型默认'],
  low: ['Low', '低'],
  medium: ['Medium', '中'],
  high: ['High', '高'],
})

const useNumber = (value: number | undefined): Signal<string> => useSignal(String(value ?? ''))
const numberIn = (field: Signal<string>): number | undefined => (field.value === '' ? undefined : Number(field.value))

/** The limits, prices and effort of a connection, which most users leave alone. */
export function useFurtherFields(
  saved: Connection | undefined,
  forImages: boolean,
): { fields: JSX.Element; values: Omit<ConnectionSettings, 'protocol' | 'url' | 'model'> } {
  const [contextWindow, maxOutputTokens] = [useNumber(saved?.contextWindow), useNumber(saved?.maxOutputTokens)]
  const [inputPrice, outputPrice] = [useNumber(saved?.prices?.input), useNumber(saved?.prices?.output)]
  const imagePrice = useNumber(saved?.imagePrice)
  const effort = useSignal<ReasoningEffort | ''>(saved?.reasoningEffort ?? '')

  const [input, output] = [numberIn(inputPrice), numberIn(outputPrice)]
  const prices = input === undefined || output === undefined ? undefined : { ...saved?.prices, input, output }
  const forChat = {
    contextWindow: numberIn(contextWindow),
    maxOutputTokens: numberIn(maxOutputTokens),
    reasoningEffort: effort.value || undefined,
  }
  const price = { type: 'number', min: 0, step: 'any' } as const
  const required = (input ?? output) !== undefined
  const fields = (
    <div class="field-pair">
      <TextField label={t('inputPrice')} value={inputPrice} {...price} required={required} />
      <TextField label={t('outputPrice')} value={outputPrice} {...price} required={required} />
      {forImages ? (
        <TextField label={t('imagePrice')} value={imagePrice} {...price} />
      ) : (
        <>
          <TextField label={t('contextWindow')} value={contextWindow} type="number" min={1} />
          <TextField label={t('maxOutputTokens')} value={maxOutputTokens} type="number" min={1} />
          <SelectField<ReasoningEffort | ''>
            label={t('effort')}
            value={effort.value}
            options={(['', 'low', 'medium', 'high'] as const).map((level) => [level, t(level || 'usual')])}
            onChange={(level) => {
              effort.value = level
            }}
          />
        </>
      )}
    </div>
  )
  return { fields, values: { prices, ...(forImages ? { imagePrice: numberIn(imagePrice) } : forChat) } }
}

import type { JSX } from 'preact'
import { connections, status } from '../api/lists.ts'
import { Select } from '../design/field.tsx'
import { defineTexts } from '../language/texts.ts'

const t = defineTexts({
  model: ['Model', '模型'],
  usual: ['{model} (default)', '{model}（默认）'],
  none: ['No model', '未选择模型'],
})

/** `null` stands for the default. */
export function ModelPicker({
  value,
  onChange,
}: {
  value: string | null
  onChange(name: string | null): void
}): JSX.Element {
  const usual = status.data.value?.model
  const names = new Set([
    ...(connections.data.value ?? []).filter(({ protocol }) => protocol !== 'openai-images').map(({ name }) => name),
    ...(value === null ? [] : [value]),
  ])
  const options = [
    ['', usual ? t('usual', { model: usual.name ?? usual.model }) : t('none')] as const,
    ...[...names].map((name) => [name, name] as const),
  ]
  return (
    <Select
      quiet
      aria-label={t('model')}
      value={value ?? ''}
      options={options}
      onChange={(name) => onChange(name || null)}
    />
  )
}

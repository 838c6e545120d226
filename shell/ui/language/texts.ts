import { type DetailsArgument, fill } from '../../../contracts/fault.ts'
import { locale } from './locale.ts'

export type Translate<Table extends Record<string, readonly [string, string]>> = <Key extends keyof Table>(
  key: Key,
  ...details: DetailsArgument<Table[Key][0]>
) => string

/** A view's own words, each in English and then Chinese, with `{name}` where a detail goes. */
export function defineTexts<const Table extends Record<string, readonly [english: string, chinese: string]>>(
  table: Table,
): Translate<Table> {
  return (key, ...[details]) => fill(table[key]?.[locale.value === 'zh' ? 1 : 0] ?? '', details ?? {})
}

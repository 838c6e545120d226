export const toColumn = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value))

export const fromColumn = <Value>(column: string | null): Value | undefined =>
  column === null ? undefined : JSON.parse(column)

export type JsonObject = Record<string, unknown>

/** The value of a JSON text, or `undefined` if it is not one. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const nothing: JsonObject = Object.freeze({})

// Servers send null, omit a field or change its type at will, so each field is read as the type that we need.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : nothing)
export const asObjects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : [])
export const asText = (value: unknown): string => (typeof value === 'string' ? value : '')
export const asCount = (value: unknown): number => (Number.isFinite(value) ? Math.max(Number(value), 0) : 0)

/** JSON in which half a surrogate pair, left by cutting a text, is replaced: providers refuse the whole request. */
export function wellFormedJson(value: unknown): string {
  const json = JSON.stringify(value)
  if (!json.includes('\\ud')) return json
  return JSON.stringify(value, (_, field) => (typeof field === 'string' ? field.toWellFormed() : field))
}

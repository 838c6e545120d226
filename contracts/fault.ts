export type Locale = 'en' | 'zh'

export type FaultDetails = Record<string, string | number>

/** A fault as it is stored and sent. `message` is its English sentence. */
export interface FaultData {
  code: string
  message: string
  details: FaultDetails
  /** Set when the request itself was wrong, so that repeating it cannot help. */
  badInput?: boolean | undefined
}

/** An expected failure. Any other error is a bug, and crashes the actor that threw it. */
export class Fault extends Error implements FaultData {
  override readonly name = 'Fault'
  readonly code: string
  readonly details: FaultDetails
  readonly badInput: boolean | undefined

  constructor({ code, message, details, badInput }: FaultData) {
    super(message)
    this.code = code
    this.details = details
    this.badInput = badInput
  }

  toJSON(): FaultData {
    return { code: this.code, message: this.message, details: this.details, badInput: this.badInput }
  }
}

/** One sentence in each language, with `{name}` where a detail goes. */
export type Wording = Record<Locale, string> & { badInput?: true }

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never

/** The details that a sentence needs, as the rest of an argument list. */
export type DetailsArgument<Text> = [Placeholders<Text>] extends [never]
  ? [details?: FaultDetails]
  : [details: Record<Placeholders<Text>, string | number> & FaultDetails]

/** Makes and recognises the faults of one feature. Their codes are `family.name`. */
export interface FaultFamily<Table extends Record<string, Wording>> {
  <Name extends keyof Table & string>(name: Name, ...details: DetailsArgument<Table[Name]['en']>): Fault
  is(error: unknown, ...names: (keyof Table & string)[]): error is Fault & { code: `${string}.${string}` }
  family: string
  wordings: Table
}

export function defineFaults<const Table extends Record<string, Wording>>(
  family: string,
  wordings: Table,
): FaultFamily<Table> {
  const make = (name: keyof Table & string, details: FaultDetails = {}): Fault => {
    const { en, badInput } = wordings[name] as Wording
    return new Fault({ code: `${family}.${name}`, message: fill(en, details), details, badInput })
  }
  const is = (error: unknown, ...names: string[]): boolean =>
    error instanceof Fault && names.some((name) => error.code === `${family}.${name}`)
  return Object.assign(make, { is, family, wordings }) as unknown as FaultFamily<Table>
}

export function fill(template: string, details: FaultDetails): string {
  return template.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(details[name] ?? placeholder))
}

export const generalFault = defineFaults('general', {
  invalid: { en: 'The input is not valid: {problem}.', zh: '输入无效：{problem}。', badInput: true },
  unexpected: { en: 'Something unexpected went wrong: {reason}', zh: '发生了意外错误：{reason}' },
})

/** What was thrown, in words, whether or not it is an `Error`. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Any error as a fault, for the places where it leaves the program or is stored. */
export function toFault(error: unknown): Fault {
  if (error instanceof Fault) return error
  return generalFault('unexpected', { reason: messageOf(error) })
}

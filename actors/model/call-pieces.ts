import { newId } from '../../contracts/id.ts'
import { parseJson } from './json.ts'
import type { ToolCall } from './types.ts'

/** Part of a tool call. Any of its fields may be empty. */
export interface CallPiece extends ToolCall {
  index: number | undefined
}

interface Assembling extends ToolCall {
  /** Begun only because the name of a whole call came again. It counts if arguments follow. */
  echo: boolean
}

/** Puts tool calls together from pieces that may lack an index or an id, share one, or come twice. */
export class CallPieces {
  readonly #calls: Assembling[] = []
  readonly #byIndex = new Map<number, Assembling>()
  readonly #byId = new Map<string, Assembling>()

  get count(): number {
    return this.#calls.length
  }

  /** Returns the call that the piece belongs to. Its id is final only after `finish`. */
  add(piece: CallPiece): ToolCall {
    const known = this.#find(piece)
    const call = known && !beginsAnother(piece, known) ? known : this.#begin(piece, known)
    call.id ||= piece.id
    if (!call.name.endsWith(piece.name)) call.name += piece.name
    // A gateway may open a call with "{}" and then stream its real arguments.
    call.arguments = (call.arguments === '{}' && opensObject(piece) ? '' : call.arguments) + piece.arguments
    if (piece.index !== undefined) this.#byIndex.set(piece.index, call)
    if (piece.id && piece.id === call.id) this.#byId.set(piece.id, call)
    return call
  }

  /** Each call that the model meant, with an id of its own. */
  finish(truncated: boolean): ToolCall[] {
    const kept: { content: string; call: ToolCall }[] = []
    const contentOf = new Map<string, string>()
    for (const call of this.#calls) {
      const isBlank = !call.arguments.trim()
      if (isBlank && (call.echo || !call.name)) continue
      // Stopped before its arguments, a call must not pass for one that has none.
      if (isBlank) call.arguments = truncated && call === this.#calls.at(-1) ? '{' : '{}'
      call.name ||= 'unnamed'
      const content = `${call.name} ${JSON.stringify(parseJson(call.arguments)) ?? call.arguments}`
      if (kept.at(-1)?.content === content || (call.id && contentOf.get(call.id) === content)) continue
      if (!call.id || contentOf.has(call.id)) call.id = `call_${newId()}`
      contentOf.set(call.id, content)
      kept.push({ content, call: { id: call.id, name: call.name, arguments: call.arguments } })
    }
    // A call that comes again after others may be meant, as in test, edit, test. The whole list twice over is not.
    const half = kept.length / 2
    const isDoubled =
      Number.isInteger(half) && kept.every(({ content }, index) => content === kept[index % half]?.content)
    return kept.slice(0, isDoubled ? half : undefined).map(({ call }) => call)
  }

  #find({ index, id }: CallPiece): Assembling | undefined {
    const byPlace = index === undefined ? this.#calls.at(-1) : this.#byIndex.get(index)
    return byPlace && id && byPlace.id !== id ? (this.#byId.get(id) ?? byPlace) : byPlace
  }

  #begin(piece: CallPiece, previous: Assembling | undefined): Assembling {
    const name = piece.name || (previous?.name ?? '')
    const call = { id: '', name, arguments: '', echo: name === previous?.name && !hasOtherId(piece, previous) }
    this.#calls.push(call)
    return call
  }
}

const opensObject = (piece: CallPiece): boolean => piece.arguments.trimStart().startsWith('{')

const hasOtherId = (piece: CallPiece, call: ToolCall): boolean => Boolean(piece.id && call.id && piece.id !== call.id)

function beginsAnother(piece: CallPiece, call: ToolCall): boolean {
  if (piece.name && call.name) {
    if (hasOtherId(piece, call)) return true
    // Before any arguments, another name at the same index is the rest of the name.
    if (piece.name !== call.name) return Boolean(call.arguments || piece.arguments) || piece.index === undefined
  }
  const looksLikeAStart = opensObject(piece) || (piece.name !== '' && piece.arguments === '')
  if (!looksLikeAStart || (call.arguments === '{}' && !piece.name)) return false
  return call.arguments.trimEnd().endsWith('}') && parseJson(call.arguments) !== undefined
}

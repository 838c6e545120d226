import fs from 'node:fs'
import { createRequire } from 'node:module'

/** The exports of Firefox's encoding detector, compiled to WebAssembly. Each number is an address, a length or a flag. */
interface Detector {
  memory: WebAssembly.Memory
  __wbindgen_malloc(length: number): number
  __wbindgen_free(address: number, length: number): void
  __wbg_encodingdetector_free(detector: number): void
  encodingdetector_new(): number
  encodingdetector_feed(detector: number, address: number, length: number, isLast: number): number
  encodingdetector_guess(answer: number, detector: number, domain: number, length: number, allowUtf8: number): void
}

// The package's own loader imports the module by a feature for which Node 24 prints a warning, so it is bound here.
const binary = createRequire(import.meta.url).resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm')
const wasm = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(binary)), {
  './chardetng_wasm_bg.js': {
    __wbindgen_throw(): never {
      throw new TypeError('chardetng was called wrongly')
    },
  },
}).exports as unknown as Detector

const answer = wasm.__wbindgen_malloc(8)
const pieceBytes = 32_768

/** The library's guess. It passes over ASCII quickly but weighs other bytes slowly, so two pieces with those are enough. */
export function chardetng(bytes: Uint8Array): string {
  const detector = wasm.encodingdetector_new()
  for (let start = 0, weighed = 0; start < bytes.length && weighed < 2; start += pieceBytes) {
    const piece = bytes.subarray(start, start + pieceBytes)
    const address = wasm.__wbindgen_malloc(piece.length)
    new Uint8Array(wasm.memory.buffer).set(piece, address)
    // Only a short last piece is surely the end, rather than a cut through a character.
    weighed += wasm.encodingdetector_feed(detector, address, piece.length, Number(piece.length < pieceBytes))
  }
  wasm.encodingdetector_guess(answer, detector, 0, 0, 1)
  wasm.__wbg_encodingdetector_free(detector)
  const [address = 0, length = 0] = new Uint32Array(wasm.memory.buffer, answer, 2)
  const name = Buffer.from(wasm.memory.buffer, address, length).toString()
  wasm.__wbindgen_free(address, length)
  return name
}

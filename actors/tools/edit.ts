import * as z from 'zod/mini'
import { toolFault } from '../../contracts/tool-faults.ts'
import { changeFile } from './change-file.ts'
import { GivenPath } from './open-file.ts'
import { replaceText } from './replace-text.ts'
import { isBinary } from './text.ts'
import { textFile } from './text-file.ts'
import { defineTool } from './tool.ts'

export const tool = defineTool({
  input: z.strictObject({
    path: GivenPath,
    oldText: z.string().check(z.minLength(1)),
    newText: z.string(),
    all: z.optional(z.boolean()),
  }),
  async run({ path, ...replacement }, host, { signal }) {
    let places = 0
    await changeFile(host, path, signal, (present) => {
      if (!present) throw toolFault('missing', { path })
      const file = textFile(path, present)
      if (isBinary(file.text)) throw toolFault('binary', { path })
      const { bytes, count } = replaceText(file, replacement)
      places = count
      return bytes
    })
    return places === 1 ? `Edited ${path}.` : `Edited ${path} in ${places} places.`
  },
})

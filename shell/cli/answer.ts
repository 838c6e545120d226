import { out } from './terminal.ts'

/** Prints a command's result as JSON if that was asked for, and otherwise for a person, who may need no word. */
export async function answer<Result>(
  { json }: { json?: true | undefined },
  result: Result,
  describe?: (result: Result) => void | Promise<void>,
): Promise<void> {
  if (json) out.json(result)
  else await describe?.(result)
}

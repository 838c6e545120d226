import { Command, type ParseOptionsResult } from '@commander-js/extra-typings'

/** No argument can hold it. */
const mark = '\0'

const optionShape = /^--?[\w-]*(=|$)/

/** A command whose arguments are prose, so that "- fix this" or "--force is broken" is not taken for an option. */
export class TextCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const isValue = (index: number): boolean =>
      this.options.some(({ required, long }) => required && long === args[index - 1])
    const marked = args.map((arg, index) => (optionShape.test(arg) || isValue(index) ? arg : mark + arg))
    const { operands, unknown } = super.parseOptions(marked)
    const unmark = (arg: string): string => arg.replace(mark, '')
    return { operands: operands.map(unmark), unknown: unknown.map(unmark) }
  }
}

import { Question } from '../../contracts/question.ts'
import { defineTool } from './tool.ts'

export const tool = defineTool({
  input: Question,
  timeMs: () => undefined,
  async run(question, host, { signal }) {
    const answers = await host.askUser(question, signal)
    return answers.join('\n') || '[The user gave no answer]'
  },
})

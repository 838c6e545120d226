import { conversationFault } from '../../contracts/conversation.ts'
import { newId } from '../../contracts/id.ts'
import type { Question } from '../../contracts/question.ts'
import type { OpenQuestion } from '../../contracts/turn.ts'

/** The questions that one turn has put to the user and that are not yet answered. */
export class Questions {
  readonly #open = new Map<string, { question: OpenQuestion; answer(answers: string[]): void }>()
  readonly #onOpen: (question: OpenQuestion) => void
  readonly #onClose: (id: string) => void

  constructor(onOpen: (question: OpenQuestion) => void, onClose: (id: string) => void) {
    this.#onOpen = onOpen
    this.#onClose = onClose
  }

  get open(): OpenQuestion[] {
    return [...this.#open.values()].map(({ question }) => question)
  }

  async ask(asked: Question, signal: AbortSignal): Promise<string[]> {
    signal.throwIfAborted()
    const question = { ...asked, id: newId() }
    try {
      return await new Promise((answer, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason))
        this.#open.set(question.id, { question, answer })
        this.#onOpen(question)
      })
    } finally {
      this.#open.delete(question.id)
      this.#onClose(question.id)
    }
  }

  answer(id: string, answers: string[]): void {
    const entry = this.#open.get(id)
    if (!entry) throw conversationFault('noSuchQuestion')
    entry.answer(answers)
  }
}

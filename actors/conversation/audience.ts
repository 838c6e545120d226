import type { Claim, ConversationView, WatchEvent } from '../../contracts/conversation.ts'
import type { Ending, TurnEvent } from '../../contracts/turn.ts'
import type { Call } from '../../supervisor/actor.ts'
import { whenAborted } from '../../supervisor/when-aborted.ts'

interface Follower {
  turnId: string
  claim: Claim
  call: Call<TurnEvent>
  release(): void
}

interface Watcher {
  /** How many of the last turns its views hold. */
  turns: number | undefined
  dismiss(): void
}

/** Who is listening to a conversation: followers wait for one turn, and watchers see everything. */
export class Audience {
  readonly #followers = new Set<Follower>()
  readonly #watchers = new Map<Call<WatchEvent>, Watcher>()

  /** Resolves when the turn has ended. */
  follow(turnId: string, claim: Claim, call: Call<TurnEvent>): Promise<void> {
    return new Promise((release) => this.#followers.add({ turnId, claim, call, release }))
  }

  /** Resolves when the watcher leaves or is dismissed. */
  async watch(call: Call<WatchEvent>, turns: number | undefined): Promise<void> {
    await new Promise<void>((dismiss) => {
      this.#watchers.set(call, { turns, dismiss })
      void whenAborted(call.signal).then(dismiss)
    })
    this.#watchers.delete(call)
  }

  dismissWatchers(): void {
    for (const { dismiss } of this.#watchers.values()) dismiss()
  }

  /** What the turn's first follower brought. */
  claimOn(turnId: string): Claim | undefined {
    return this.#following(turnId)[0]?.claim
  }

  canAnswer(turnId: string): boolean {
    return this.#watchers.size > 0 || this.#following(turnId).some(({ claim }) => claim.attended)
  }

  /** An event of the running turn. */
  tell(turnId: string, event: TurnEvent): void {
    for (const { call } of this.#following(turnId)) call.emit(event)
    this.tellWatchers(() => event)
  }

  /** The event is made only if someone is watching. */
  tellWatchers(makeEvent: () => WatchEvent): void {
    if (this.#watchers.size === 0) return
    const event = makeEvent()
    for (const call of this.#watchers.keys()) call.emit(event)
  }

  showWatchers(makeView: (turns: number | undefined) => ConversationView): void {
    for (const [call, { turns }] of this.#watchers) call.emit({ type: 'view', view: makeView(turns) })
  }

  /** A slow follower slows its turn down. A slow watcher does not. */
  backlog(turnId: string): Promise<void> | undefined {
    return this.#following(turnId)[0]?.call.backlog()
  }

  release(turnId: string, ending: Ending): void {
    for (const follower of this.#following(turnId)) {
      follower.call.emit({ type: 'done', ...ending })
      follower.release()
      this.#followers.delete(follower)
    }
  }

  #following(turnId: string): Follower[] {
    return [...this.#followers].filter((follower) => follower.turnId === turnId)
  }
}

import { type Amounts, budgetFault, type Limits, type Resource, resources } from '../contracts/supervision.ts'

/** Sums of money are floating point; this keeps an exact fit from being refused. */
const tolerance = 1e-9

/** A negative amount or a NaN, as a provider might report, would lift the limit. */
const counted = (amount: number | undefined): number => Math.max(0, amount || 0)

/** One node of the budget tree. What it uses, every budget above it uses too. */
export class Budget {
  /** Spent or reserved. */
  readonly used: Amounts = {}
  readonly limits: Limits
  /** This budget and those above it. */
  readonly #chain: Budget[]

  constructor(limits: Limits = {}, parent?: Budget) {
    this.limits = limits
    this.#chain = parent ? [this, ...parent.#chain] : [this]
  }

  remaining(): Amounts {
    const remaining: Amounts = {}
    for (const resource of resources) {
      const least = Math.min(...this.#chain.map((budget) => budget.#room(resource)))
      if (least < Infinity) remaining[resource] = Math.max(0, least)
    }
    return remaining
  }

  /** All or nothing. */
  reserve(amounts: Amounts): void {
    for (const resource of resources) {
      const amount = counted(amounts[resource])
      const short = amount ? this.#chain.find((budget) => amount > budget.#room(resource) + tolerance) : undefined
      if (short) throw budgetFault(resource, { limit: short.limits[resource] ?? 0 })
    }
    this.settle({}, amounts)
  }

  /** What was really used is always counted, even where it is more than was reserved. */
  settle(reserved: Amounts, used: Amounts): void {
    for (const resource of resources) {
      const change = counted(used[resource]) - counted(reserved[resource])
      if (change === 0) continue
      for (const budget of this.#chain) budget.used[resource] = (budget.used[resource] ?? 0) + change
    }
  }

  #room(resource: Resource): number {
    return (this.limits[resource] ?? Infinity) - (this.used[resource] ?? 0)
  }
}

import type { Project } from '../../contracts/project.ts'
import type { Question } from '../../contracts/question.ts'
import type { Scope } from '../../supervisor/scope.ts'
import type { ToolResult } from '../model/types.ts'

/** What the runtime that calls a tool lends it. */
export interface ToolHost {
  project: Project
  /** The data folder. */
  home: string
  /** The folder of Troupe's own code. */
  installation: string
  /** The turn's scope. Each call runs in a child of it. */
  scope: Scope
  /** Runs `work` under a checkpoint of these absolute paths or, without any, of the whole project. */
  checkpointed<Result>(paths: string[] | undefined, work: () => Promise<Result>): Promise<Result>
  /** The user's answers. It rejects at once, with a `Fault`, when nobody is there. */
  askUser(question: Question, signal: AbortSignal): Promise<string[]>
  /** Output of a tool that is still running. */
  progress(text: string): void
}

export interface ToolOutcome extends Omit<ToolResult, 'failed'> {
  status: 'completed' | 'failed' | 'cancelled'
}

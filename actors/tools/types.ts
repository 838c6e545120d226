import type { InputOf } from '../../contracts/actor.ts'
import type { Artifact, artifacts } from '../../contracts/artifact.ts'
import type { ConnectionAccess } from '../../contracts/connection.ts'
import type { Usage } from '../../contracts/model.ts'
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
  /** Absent where there is no conversation to keep an image with. */
  studio?: Studio
}

/** What it takes to make an image. */
export interface Studio {
  /** It rejects with a `Fault` if no connection makes images. */
  access(): Promise<ConnectionAccess>
  /** Adds a call to the turn's usage. */
  record(model: string, usage: Usage): void
  keep(image: Omit<InputOf<typeof artifacts.messages.add>, 'conversationId' | 'callId'>): Promise<Artifact>
}

export interface ToolOutcome extends Omit<ToolResult, 'failed'> {
  status: 'completed' | 'failed' | 'cancelled'
}

import type { Command } from '@commander-js/extra-typings'
import type { Session } from '../session.ts'

export function addArtifact(_program: Command, _session: Session): void {}

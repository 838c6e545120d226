import { conversation, conversations } from '../conversation.ts'
import { offer } from '../procedure.ts'
import { archiveProcedures } from './archive.ts'

export const conversationProcedures = {
  ...archiveProcedures,
  ...offer('conversation', conversations, ['list']),
  ...offer(
    'conversation',
    conversation,
    [
      'show',
      'watch',
      'earlier',
      'branch',
      'cancel',
      'dequeue',
      'answer',
      'update',
      'compact',
      'undo',
      'redo',
      'delete',
    ],
    {
      idField: 'conversationId',
      traits: { watch: { endless: true }, compact: { startsWork: true, takesAccess: true } },
    },
  ),
}

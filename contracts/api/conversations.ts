import { conversation, conversations } from '../conversation.ts'
import { offer } from '../procedure.ts'

export const conversationProcedures = {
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

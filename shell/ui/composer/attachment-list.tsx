import { FileText, X } from 'lucide-preact'
import type { JSX } from 'preact'
import { IconButton } from '../design/button.tsx'
import { defineTexts } from '../language/texts.ts'
import { type Attachment, sourceOf } from './attachments.ts'

const t = defineTexts({ remove: ['Remove {name}', '移除 {name}'] })

export function AttachmentList({
  attachments,
  onRemove,
}: {
  attachments: Attachment[]
  onRemove(attachment: Attachment): void
}): JSX.Element {
  return (
    <ul class="composer-attachments">
      {attachments.map((attachment) => {
        const { name, mediaType, data } = attachment
        return (
          <li key={attachment} class="chip">
            {mediaType ? <img src={sourceOf({ mediaType, data })} alt="" /> : <FileText size={14} />}
            <span class="clipped">{name}</span>
            <IconButton icon={X} label={t('remove', { name })} onClick={() => onRemove(attachment)} />
          </li>
        )
      })}
    </ul>
  )
}

import './artifacts.css'
import { Image, Plus } from 'lucide-preact'
import type { JSX } from 'preact'
import { presetNamed } from '../../../contracts/presets.ts'
import { call } from '../api/call.ts'
import { connections } from '../api/lists.ts'
import { useResource } from '../api/use-resource.ts'
import { ConnectionForm } from '../connections/connection-form.tsx'
import { Button } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Empty, FaultNotice } from '../design/notice.tsx'
import { defineTexts } from '../language/texts.ts'
import { Picture } from './picture.tsx'

const t = defineTexts({
  none: ['No images yet', '还没有图片'],
  ask: ['Ask for an image in the chat, and it is kept here.', '在对话中要求生成图片，图片会保存在这里。'],
  connectFirst: [
    'Connect an image model, then ask for an image in the chat.',
    '先连接图像模型，再在对话中要求生成图片。',
  ],
  connect: ['Connect an image model', '连接图像模型'],
})

export function ConversationGallery({ conversationId }: { conversationId: string }): JSX.Element {
  const listed = useResource(() => call('artifact.list', { conversationId }), [conversationId], 'artifacts')
  return (
    <Loaded from={listed}>
      {(artifacts) =>
        artifacts.length === 0 ? (
          <NoImages />
        ) : (
          <div class="gallery">
            {artifacts.map((artifact) => (
              <Picture key={artifact.id} artifact={artifact} />
            ))}
          </div>
        )
      }
    </Loaded>
  )
}

/** Some servers give many calls the same id, so the result, which names the artifact, decides. */
export function CallGallery({ callId, result }: { callId: string; result: string }): JSX.Element {
  const { data, fault } = useResource(() => call('artifact.list', { callId }), [callId, result], 'artifacts')
  const artifact = data.value?.find(({ id }) => result.includes(id))
  if (!artifact) return <FaultNotice fault={fault.value} />
  return (
    <div class="call-picture">
      <Picture key={artifact.id} artifact={artifact} />
    </div>
  )
}

function NoImages(): JSX.Element {
  const connected = connections.data.value?.some(({ protocol }) => protocol === 'openai-images')
  return (
    <Empty icon={Image} title={t('none')}>
      <p>{t(connected ? 'ask' : 'connectFirst')}</p>
      {!connected && (
        <Button icon={Plus} onClick={() => showDialog(<ConnectionForm preset={presetNamed('openai-images')} />)}>
          {t('connect')}
        </Button>
      )}
    </Empty>
  )
}

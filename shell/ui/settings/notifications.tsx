import { useSignal } from '@preact/signals'
import { Bell } from 'lucide-preact'
import type { JSX } from 'preact'
import { Button } from '../design/button.tsx'
import { Badge, Notice } from '../design/notice.tsx'
import { Section } from '../design/view.tsx'
import { allowNotifications, notificationsAllowed } from '../desktop.ts'
import { defineTexts } from '../language/texts.ts'
import { SettingRow } from './setting-row.tsx'

const t = defineTexts({
  title: ['Notifications', '通知'],
  when: ['While you look elsewhere', '当你不在此窗口时'],
  about: ['Hear when a turn ends, or has a question for you.', '在一轮结束或需要你回答时通知你。'],
  allow: ['Allow notifications', '允许通知'],
  allowed: ['Allowed', '已允许'],
  refused: [
    'The browser did not allow them; change that in its settings for this site.',
    '浏览器未允许通知；请在浏览器的网站设置中更改。',
  ],
})

export function Notifications(): JSX.Element {
  const asked = useSignal(false)
  async function allow(): Promise<void> {
    await allowNotifications()
    asked.value = true
  }
  return (
    <Section title={t('title')}>
      <div class="card rows">
        <SettingRow title={t('when')} about={t('about')}>
          {notificationsAllowed.value ? (
            <Badge tone="good">{t('allowed')}</Badge>
          ) : (
            <Button icon={Bell} onClick={allow}>
              {t('allow')}
            </Button>
          )}
        </SettingRow>
      </div>
      {asked.value && !notificationsAllowed.value && <Notice tone="warn">{t('refused')}</Notice>}
    </Section>
  )
}

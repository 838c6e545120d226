import type { JSX } from 'preact'
import type { Locale } from '../../../contracts/fault.ts'
import type { Status } from '../../../contracts/system.ts'
import { status } from '../api/lists.ts'
import { SelectField } from '../design/field.tsx'
import { Loaded } from '../design/loaded.tsx'
import { Badge, Notice } from '../design/notice.tsx'
import { type Theme, theme } from '../design/theme.ts'
import { Section } from '../design/view.tsx'
import { locale } from '../language/locale.ts'
import { defineTexts } from '../language/texts.ts'
import { wordFault } from '../language/word-fault.ts'
import { Notifications } from './notifications.tsx'
import { YourData } from './your-data.tsx'

const t = defineTexts({
  appearance: ['Appearance', '外观'],
  language: ['Language', '语言'],
  theme: ['Theme', '主题'],
  system: ['As the system', '跟随系统'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  about: ['This Troupe', '关于本机的 Troupe'],
  version: ['Version', '版本'],
  home: ['Data folder', '数据文件夹'],
  confinement: ['Confinement of commands', '命令隔离'],
  full: ['Full', '完整'],
  partial: ['Partial', '部分'],
  none: ['None: commands are refused', '无：命令将被拒绝'],
})

const languages: [Locale, string][] = [
  ['en', 'English'],
  ['zh', '简体中文'],
]
const themes: Theme[] = ['system', 'light', 'dark']
const tones = { full: 'good', partial: 'warn', none: 'bad' } as const

export function General(): JSX.Element {
  const setLocale = (chosen: Locale): void => {
    locale.value = chosen
  }
  const setTheme = (chosen: Theme): void => {
    theme.value = chosen
  }
  return (
    <>
      <Section title={t('appearance')}>
        <div class="field-pair">
          <SelectField label={t('language')} value={locale.value} options={languages} onChange={setLocale} />
          <SelectField
            label={t('theme')}
            value={theme.value}
            options={themes.map((name) => [name, t(name)])}
            onChange={setTheme}
          />
        </div>
      </Section>
      <Notifications />
      <Section title={t('about')}>
        <Loaded from={status}>{(facts) => <Facts {...facts} />}</Loaded>
      </Section>
      <YourData />
    </>
  )
}

function Facts({ version, home, confinement: { level, mechanism, gaps } }: Status): JSX.Element {
  return (
    <>
      <dl class="card rows facts">
        <div>
          <dt>{t('version')}</dt>
          <dd>{version}</dd>
        </div>
        <div>
          <dt>{t('home')}</dt>
          <dd>{home}</dd>
        </div>
        <div>
          <dt>{t('confinement')}</dt>
          <dd class="row">
            {mechanism}
            <Badge tone={tones[level]}>{t(level)}</Badge>
          </dd>
        </div>
      </dl>
      {gaps.map((gap) => (
        <Notice key={gap.code} tone="warn">
          {wordFault(gap)}
        </Notice>
      ))}
    </>
  )
}

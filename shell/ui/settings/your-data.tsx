import { useSignal } from '@preact/signals'
import { ArchiveRestore, HardDriveDownload, Trash2 } from 'lucide-preact'
import type { JSX } from 'preact'
import type { BackedUp, Restored } from '../../../contracts/data.ts'
import { call } from '../api/call.ts'
import { Button } from '../design/button.tsx'
import { showDialog } from '../design/dialog.tsx'
import { Notice } from '../design/notice.tsx'
import { attempt } from '../design/toasts.tsx'
import { Section } from '../design/view.tsx'
import { formatDate, formatNumber } from '../language/format.ts'
import { BackupDialog, RestoreDialog } from './backup-dialogs.tsx'
import { ClearDialog } from './clear-dialog.tsx'
import { t } from './data-texts.ts'
import { SettingRow } from './setting-row.tsx'

export function YourData(): JSX.Element {
  const outcome = useSignal<BackedUp | Restored>()
  const onDone = (done: BackedUp | Restored): void => {
    outcome.value = done
  }
  async function backUp(): Promise<void> {
    showDialog(<BackupDialog suggested={await call('data.suggest', {})} onDone={onDone} />)
  }
  return (
    <Section title={t('title')}>
      {outcome.value && <Outcome done={outcome.value} />}
      <div class="card rows">
        <SettingRow title={t('backup')} about={t('backupAbout')}>
          <Button icon={HardDriveDownload} onClick={() => attempt(backUp())}>
            {t('backUp')}…
          </Button>
        </SettingRow>
        <SettingRow title={t('restore')} about={t('restoreAbout')}>
          <Button icon={ArchiveRestore} onClick={() => showDialog(<RestoreDialog onDone={onDone} />)}>
            {t('restore')}…
          </Button>
        </SettingRow>
        <SettingRow title={t('clear')} about={t('clearAbout')}>
          <Button icon={Trash2} onClick={() => showDialog(<ClearDialog />)}>
            {t('clear')}…
          </Button>
        </SettingRow>
      </div>
    </Section>
  )
}

function Outcome({ done }: { done: BackedUp | Restored }): JSX.Element {
  if ('madeAt' in done) {
    const when = formatDate(done.madeAt, { dateStyle: 'medium', timeStyle: 'short' })
    return (
      <Notice tone="good">
        <p class="data-path">{t('restored', { when, folder: done.setAside })}</p>
      </Notice>
    )
  }
  const { file, bytes, skipped } = done
  const [unit, amount] = bytes < 1e6 ? ['kilobyte', bytes / 1e3] : ['megabyte', bytes / 1e6]
  const size = formatNumber(amount, { style: 'unit', unit, maximumFractionDigits: 1 })
  return (
    <Notice tone={skipped.length > 0 ? 'warn' : 'good'}>
      <p class="data-path">{t('backedUp', { file, size })}</p>
      {skipped.length > 0 && (
        <p class="data-path">
          {t('skipped')} {skipped.slice(0, 10).join(', ')}
          {skipped.length > 10 && ` … (${formatNumber(skipped.length)})`}
        </p>
      )}
    </Notice>
  )
}

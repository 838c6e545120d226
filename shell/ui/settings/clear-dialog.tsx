import { useSignal } from '@preact/signals'
import type { JSX } from 'preact'
import { dataFault } from '../../../contracts/data.ts'
import { call } from '../api/call.ts'
import { FormDialog } from '../design/dialog.tsx'
import { CheckField } from '../design/field.tsx'
import { t } from './data-texts.ts'
import { forgetInAllWindows, startAfresh } from './forget.ts'

export function ClearDialog(): JSX.Element {
  const workspace = useSignal(false)
  async function clear(): Promise<void> {
    const { keysLeft } = await call('data.clear', { workspace: workspace.value })
    forgetInAllWindows()
    if (keysLeft.length > 0) throw dataFault('keysLeft', { names: keysLeft.join(', ') })
    startAfresh()
  }
  return (
    <FormDialog title={t('clear')} submit={t('clear')} danger onSubmit={clear}>
      <div>
        <h3>{t('goes')}</h3>
        <p class="muted">{t('whatGoes')}</p>
      </div>
      <div>
        <h3>{t('stays')}</h3>
        <p class="muted">{t('whatStays')}</p>
      </div>
      <CheckField label={t('workspace')} hint={t('workspaceHint')} value={workspace} />
    </FormDialog>
  )
}

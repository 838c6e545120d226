import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { app, describeInBrowser } from '../support/app.ts'
import { call, say } from '../support/scripted-model.ts'

describeInBrowser('the side panel', () => {
  test('it shows activity, changed files with their diffs, and undoes them', async () => {
    const edit = call('edit', { path: 'a.txt', oldText: 'old', newText: '<b>new</b>' })
    const { page, troupe, send, sees, click, expectAccessible } = await app({
      files: { 'a.txt': 'first\nold\nlast\n' },
      script: [[edit, call('write', { path: 'b.txt', content: 'made' })], say('Edited.')],
    })
    const panel = page.getByRole('complementary')
    await send('change it')
    await sees('Completed', panel)
    await sees('b.txt', panel)
    await expectAccessible()

    await click('Changes', 'tab')
    await panel.getByRole('button', { name: 'a.txt' }).click()
    await sees('<b>new</b>', page.getByRole('dialog'))
    expect(await page.getByRole('dialog').getByRole('row').allInnerTexts()).toEqual([
      '1\t1\t\tfirst',
      '2\t\t-\told',
      '\t2\t+\t<b>new</b>',
      '3\t3\t\tlast',
    ])
    await expectAccessible()
    await page.keyboard.press('Escape')

    const { stdout } = await troupe.run(['changes', page.url().split('/').at(-1), '--diff'])
    expect(stdout).toContain('--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n first\n-old\n+<b>new</b>\n last\n')

    await click('Undo')
    await sees('Undone', panel)
    expect(fs.readdirSync(troupe.cwd)).toEqual(['a.txt'])
    await click('Redo')
    await expect.poll(() => fs.existsSync(path.join(troupe.cwd, 'b.txt'))).toBe(true)
    await click('Context', 'tab')
    await expectAccessible()
  })

  test("a command's output shows while it runs", async () => {
    const { send, sees, click } = await app({ script: [call('shell', { command: 'echo step-$((1+1)); sleep 60' })] })
    await send('build')
    await sees('step-2')
    await click('Stop')
    await sees('Cancelled')
  })
})

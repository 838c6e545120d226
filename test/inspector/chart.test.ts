import fs from 'node:fs'
import { createRequire } from 'node:module'
import { expect, onTestFinished, test } from 'vitest'
import { and, assign, createMachine, fromPromise, not } from 'xstate'
import { chartOf } from '../../shell/inspector/chart-of.ts'
import { chartOfKind } from '../../shell/inspector/inspector.ts'
import { mermaidOf } from '../../shell/inspector/mermaid.ts'
import { browserPath, launchBrowser } from '../support/browser.ts'

const kettle = chartOf(
  createMachine({
    id: 'kettle',
    initial: 'cold',
    states: {
      cold: {
        tags: 'resting',
        on: {
          press: [
            { guard: ({ context }) => context.litres > 1 && context.lid !== 'a;b: {c}', target: 'on' },
            { guard: and(['plugged', not('full')]), actions: assign({ litres: 1 }) },
            { actions: 'beep' },
          ],
        },
      },
      on: {
        type: 'parallel',
        entry: 'click',
        after: { 500: 'end' },
        states: { heat: { invoke: { src: fromPromise(async () => {}), onDone: '#end' } }, note: {} },
      },
      end: { id: 'end', type: 'final' },
    },
  }),
)

test('any machine is described from its definition', () => {
  expect(kettle.root.children).toMatchObject([
    { id: 'cold', initial: true, tags: ['resting'] },
    { type: 'parallel', entry: ['click'], exit: [], children: [{ id: 'on.heat', invokes: ['effect'] }, {}] },
    { type: 'final', initial: false },
  ])
  expect(kettle.edges).toMatchObject([
    { source: 'cold', targets: ['on'], event: 'press', guard: "litres > 1 && lid !== 'a;b: {c}'" },
    { targets: [], guard: '(plugged and not full)', actions: ['assign litres'] },
    { guard: 'else', actions: ['beep'] },
    { event: 'after', delay: '500 ms' },
    { source: 'on.heat', targets: ['end'], event: 'effect done' },
  ])
})

test('a kind with no machine has no chart', async () => {
  expect(await Promise.all(['projects', 'constructor'].map(chartOfKind))).toEqual([null, null])
})

test.skipIf(!browserPath)('Mermaid draws the docs, and awkward labels (needs Chromium or Chrome)', async () => {
  const page = fs.readFileSync(new URL('../../docs/statecharts.md', import.meta.url), 'utf8')
  const diagrams = [...page.matchAll(/```mermaid\r?\n(.*?)```/gs)].map(([, source]) => source)
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const tab = await browser.newPage()
  await tab.addScriptTag({ path: createRequire(import.meta.url).resolve('mermaid/dist/mermaid.min.js') })
  const drawn = await tab.evaluate(
    async (sources) => {
      for (const [index, source] of sources.entries())
        document.body.insertAdjacentHTML('beforeend', (await window.mermaid.render(`d${index}`, source)).svg)
      return document.body.textContent.replaceAll(' ', '')
    },
    [...diagrams, mermaidOf(kettle)],
  )
  expect(drawn).toContain('callingModel/callModel')
  expect(drawn).toContain("press[litres>1&&lid!=='a;b:{c}']")
})

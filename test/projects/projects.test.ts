import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { projects } from '../../contracts/project.ts'
import { chat } from '../conversation/chat.ts'
import { temporaryFolder } from '../support/folders.ts'
import { stage } from '../support/stage.ts'

async function opened() {
  const play = await stage()
  return { ...play, tell: (type, input = {}) => play.ask(projects.at(), type, input) }
}

test('a folder is one project, by whichever path it is reached, and starts confined', async () => {
  const { tell } = await opened()
  const folder = temporaryFolder()
  const link = path.join(temporaryFolder(), 'link')
  fs.symlinkSync(folder, link, 'junction')
  const project = await tell('open', { folder })
  expect(project).toMatchObject({ folder, access: 'project', privateNetwork: false })
  expect(await tell('open', { folder: link })).toEqual(project)
  expect(await tell('list')).toEqual([project])
})

test("the home folder, what holds it and a drive's root are projects only by explicit choice", async () => {
  const { tell, home } = await opened()
  const users = temporaryFolder({ 'me/notes.txt': '' })
  const { mockRestore } = vi.spyOn(os, 'homedir').mockReturnValue(path.join(users, 'me'))
  onTestFinished(mockRestore)
  const workspace = await tell('open')
  expect(workspace.folder).toBe(path.join(home, 'workspace'))
  for (const folder of [path.join(users, 'me'), users, path.parse(users).root]) {
    expect(await tell('open', { folder })).toEqual(workspace)
    await tell('add', { folder })
    expect((await tell('open', { folder })).folder).toBe(folder)
  }
})

test('a file, a missing folder, a relative path and the data folder are refused', async () => {
  const { tell, home } = await opened()
  const near = temporaryFolder({ file: '' })
  for (const [folder, code] of [
    [path.join(near, 'file'), 'project.notAFolder'],
    [path.join(near, 'missing'), 'project.notAFolder'],
    ['here', 'project.notAbsolute'],
    [home, 'project.offLimits'],
  ]) {
    await expect(tell('add', { folder })).rejects.toMatchObject({ code })
  }
})

test('a change leaves the other settings as they are', async () => {
  const { tell } = await opened()
  const { id } = await tell('add', { folder: temporaryFolder(), name: 'Mine' })
  await tell('update', { id, access: 'machine' })
  expect(await tell('update', { id, privateNetwork: true })).toMatchObject({ name: 'Mine', access: 'machine' })
})

test('a project is removed only after its conversations, and its files stay', async () => {
  const play = await chat([], { files: { 'a.txt': 'apple' } })
  const remove = () => play.ask(projects.at(), 'remove', { id: play.projectId })
  await expect(remove()).rejects.toMatchObject({ code: 'project.inUse' })
  await play.tell('delete')
  await remove()
  expect(await play.ask(projects.at(), 'list', {})).toEqual([])
  expect(play.read('a.txt')).toBe('apple')
})

test('a turn in a folder that has gone says so, and works again once it is back', async () => {
  const play = await chat()
  fs.rmSync(play.folder, { recursive: true })
  expect((await play.turn('Go')).fault).toMatchObject({ code: 'project.gone', details: { folder: play.folder } })
  expect(play.model.requests).toEqual([])
  fs.mkdirSync(play.folder)
  expect((await play.turn('Go')).status).toBe('completed')
})

test('the default workspace is made again if it has gone', async () => {
  const { tell } = await opened()
  const { id, folder } = await tell('open')
  fs.rmSync(folder, { recursive: true })
  await tell('enter', { id })
  expect(fs.existsSync(folder)).toBe(true)
})

import type { MenuItemConstructorOptions as Item } from 'electron'
import type { MenuCommand } from '../../contracts/desktop.ts'
import type { Locale } from '../../contracts/fault.ts'
import { type Word, word } from './words.ts'

export interface MenuActions {
  show(): void
  command(command: MenuCommand): void
}

/** `field` and `selection` are the context menus of a text field and of other selected text. */
export type Menus = Record<'bar' | 'tray' | 'field' | 'selection', Item[]>

/** The page has the same keys. A key that it handles never reaches the menu, so nothing runs twice. */
const accelerators: Partial<Record<MenuCommand, string>> = {
  newChat: 'CmdOrCtrl+Shift+O',
  search: 'CmdOrCtrl+K',
  settings: 'CmdOrCtrl+,',
}

const line: Item = { type: 'separator' }

export function menus(locale: Locale, platform: NodeJS.Platform, actions: MenuActions): Menus {
  const menu = (name: Word, ...submenu: Item[]): Item => ({ label: word(name, locale), submenu })
  const roles = (...names: (Word & Item['role'])[]): Item[] =>
    names.map((role) => ({ role, label: word(role, locale) }))
  const command = (name: MenuCommand): Item => ({
    label: word(name, locale),
    accelerator: accelerators[name],
    click: () => actions.command(name),
  })

  const settings = command('settings')
  const quit = [line, ...roles('quit')]
  const field = [...roles('undo', 'redo'), line, ...roles('cut', 'copy', 'paste', 'selectAll')]
  const zoom = roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen')
  const file = [command('newChat'), command('search')]
  const rest = [menu('edit', ...field), menu('view', command('inspector'), ...roles('reload'), line, ...zoom)]
  const macBar: Item[] = [
    { label: 'Troupe', submenu: [...roles('about'), settings, line, ...roles('hide', 'hideOthers'), ...quit] },
    menu('file', ...file),
    ...rest,
    { ...menu('window', ...roles('minimize', 'close')), role: 'window' },
  ]
  const otherBar = [menu('file', ...file, settings, line, ...roles('about', 'close'), ...quit), ...rest]
  return {
    bar: platform === 'darwin' ? macBar : otherBar,
    tray: [{ label: word('show', locale), click: actions.show }, command('newChat'), ...quit],
    field,
    selection: roles('copy'),
  }
}

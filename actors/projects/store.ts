import { newId } from '../../contracts/id.ts'
import { type Project, projectFault } from '../../contracts/project.ts'
import type { Database } from '../database/database.ts'

type Row = Omit<Project, 'privateNetwork'> & { privateNetwork: number }

const select = 'SELECT id, name, folder, access, private_network AS privateNetwork FROM projects'
const fromRow = (row: Row): Project => ({ ...row, privateNetwork: row.privateNetwork === 1 })

const foreignKeyViolation = 787

export class ProjectStore {
  readonly #database: Database

  constructor(database: Database) {
    this.#database = database
  }

  list(): Project[] {
    return this.#database.all<Row>(`${select} ORDER BY name COLLATE NOCASE`).map(fromRow)
  }

  get(id: string): Project {
    const row = this.#database.get<Row>(`${select} WHERE id = ?`, id)
    if (!row) throw projectFault('notFound', { id })
    return fromRow(row)
  }

  at(folder: string): Project | undefined {
    const row = this.#database.get<Row>(`${select} WHERE folder = ?`, folder)
    return row && fromRow(row)
  }

  add(folder: string, name: string): Project {
    const id = newId()
    this.#database.run('INSERT INTO projects (id, name, folder) VALUES (?, ?, ?)', id, name, folder)
    return this.get(id)
  }

  update(id: string, changes: Partial<Pick<Project, 'name' | 'access' | 'privateNetwork'>>): Project {
    const old = this.get(id)
    const { name = old.name, access = old.access, privateNetwork = old.privateNetwork } = changes
    const sql = 'UPDATE projects SET name = ?, access = ?, private_network = ? WHERE id = ?'
    this.#database.durably(() => this.#database.run(sql, name, access, Number(privateNetwork), id))
    return this.get(id)
  }

  remove(id: string): void {
    const { name } = this.get(id)
    try {
      this.#database.run('DELETE FROM projects WHERE id = ?', id)
    } catch (error) {
      throw (error as { errcode?: number }).errcode === foreignKeyViolation ? projectFault('inUse', { name }) : error
    }
  }
}

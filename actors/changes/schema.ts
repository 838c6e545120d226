import type { Topic } from '../../contracts/changes.ts'

/** Makes every change to a table count as a change of this topic. */
function counting(topic: Topic, table: string): string {
  const trigger = (change: string): string => `
    CREATE TRIGGER ${table}_${change} AFTER ${change} ON ${table} BEGIN
      UPDATE revisions SET number = number + 1 WHERE topic = '${topic}';
    END;`
  return `INSERT OR IGNORE INTO revisions VALUES ('${topic}', 0); ${['insert', 'update', 'delete'].map(trigger).join('')}`
}

export const createRevisions: string = `
  CREATE TABLE revisions (topic TEXT PRIMARY KEY, number INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  ${counting('projects', 'projects')}
  ${counting('connections', 'connections')}
  ${counting('conversations', 'conversations')}
  ${counting('conversations', 'turns')}
  ${counting('settings', 'settings')}
  ${counting('artifacts', 'artifacts')}
`

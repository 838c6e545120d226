export const createProjects: string = `
  CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    access TEXT NOT NULL DEFAULT 'project',
    private_network INTEGER NOT NULL DEFAULT 0
  ) STRICT;
`

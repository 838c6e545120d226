/** The rows are small: whatever grows with a project is in its store, and named here by hash. */
export const createCheckpoints: string = `
  CREATE TABLE checkpoint_turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    turn_id TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    expired INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    UNIQUE (project_id, conversation_id, turn_id)
  ) STRICT;

  CREATE TABLE checkpoint_windows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('files', 'command', 'undo', 'redo')),
    opened INTEGER NOT NULL,
    closed INTEGER,
    opened_at INTEGER NOT NULL,
    alive_at INTEGER NOT NULL,
    intent TEXT NOT NULL,
    outcome TEXT
  ) STRICT;
  CREATE INDEX checkpoint_windows_by_turn ON checkpoint_windows (turn);
  CREATE INDEX checkpoint_windows_by_end ON checkpoint_windows (project_id, closed);
`

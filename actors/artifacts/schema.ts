/**
 * A row goes with its conversation, however that is deleted, and leaves its file's name in `discarded_artifacts`. Only
 * files named there are ever deleted, so a database that is replaced or lost takes no file with it.
 */
export const createArtifacts: string = `
  CREATE TABLE artifacts (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    call_id TEXT NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    prompt TEXT NOT NULL,
    model TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX artifacts_by_conversation ON artifacts (conversation_id);

  CREATE TABLE discarded_artifacts (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TRIGGER discard_artifact AFTER DELETE ON artifacts BEGIN
    INSERT OR IGNORE INTO discarded_artifacts VALUES (old.name);
  END;
`

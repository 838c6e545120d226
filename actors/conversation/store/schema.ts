/**
 * These tables hold facts, and readers draw the conclusions. A turn with no status that is not running now was
 * interrupted; a call that was started and has no result has an unknown outcome. So there is nothing to repair after a
 * crash, and a conversation can be read on a full disk.
 */
export const createConversations: string = `
  CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects,
    title TEXT NOT NULL DEFAULT '',
    title_is_final INTEGER NOT NULL DEFAULT 0,
    connection TEXT,
    pinned INTEGER NOT NULL DEFAULT 0,
    archived INTEGER NOT NULL DEFAULT 0,
    -- Set on the copy that a retry or an edit keeps, until it leaves the archive. It is deleted with its original.
    replaced_in TEXT REFERENCES conversations ON DELETE CASCADE,
    summary TEXT,
    summarised_through INTEGER NOT NULL DEFAULT 0,
    updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX conversations_by_original ON conversations (replaced_in) WHERE replaced_in IS NOT NULL;
  CREATE INDEX conversations_by_time ON conversations (archived, pinned, updated_at);
  CREATE INDEX conversations_by_project ON conversations (project_id, archived, pinned, updated_at);

  CREATE TABLE queued_turns (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    prompt TEXT NOT NULL,
    images TEXT,
    files TEXT,
    limits TEXT
  ) STRICT;

  CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    status TEXT,
    fault TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    model TEXT,
    context_tokens INTEGER,
    context_window INTEGER
  ) STRICT;
  CREATE INDEX turns_by_conversation ON turns (conversation_id);

  -- A note is something that Troupe tells the model, and has no turn.
  CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    turn_id TEXT,
    role TEXT NOT NULL CHECK (role IN ('user', 'assistant', 'note')),
    text TEXT NOT NULL DEFAULT '',
    reasoning TEXT NOT NULL DEFAULT '',
    images TEXT,
    opaque TEXT,
    files TEXT
  ) STRICT;
  CREATE INDEX messages_by_conversation ON messages (conversation_id);
  CREATE INDEX prompts_by_turn ON messages (turn_id) WHERE role = 'user';

  -- A reply while it streams. Its pieces are folded into the message when it ends.
  CREATE TABLE pieces (
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (message_id, position)
  ) STRICT, WITHOUT ROWID;

  -- The status is null until the call is started.
  CREATE TABLE tool_calls (
    id INTEGER PRIMARY KEY,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    call_id TEXT NOT NULL,
    name TEXT NOT NULL,
    arguments TEXT NOT NULL,
    status TEXT,
    result TEXT,
    images TEXT
  ) STRICT;
  CREATE INDEX tool_calls_by_message ON tool_calls (message_id);

  -- What was spent stays on record when its conversation is deleted.
  CREATE TABLE model_calls (
    conversation_id TEXT NOT NULL,
    turn_id TEXT,
    at INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    model TEXT NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cache_read_tokens INTEGER NOT NULL,
    cache_write_tokens INTEGER NOT NULL,
    cost REAL
  ) STRICT;
  CREATE INDEX model_calls_by_conversation ON model_calls (conversation_id, turn_id);
`

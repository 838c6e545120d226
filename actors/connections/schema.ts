/** `settings` is the JSON of a `ConnectionSettings`. A key is only named here: it lives in `key_store`, under `key_id`. */
export const createConnections: string = `
  CREATE TABLE connections (
    name TEXT PRIMARY KEY,
    settings TEXT NOT NULL,
    is_default INTEGER NOT NULL,
    key_store TEXT CHECK (key_store IN ('keychain', 'file')),
    key_id TEXT,
    CHECK ((key_store IS NULL) = (key_id IS NULL))
  ) STRICT;
  CREATE UNIQUE INDEX one_default_connection ON connections (is_default) WHERE is_default;
`

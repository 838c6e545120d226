export const createArtifacts: string = 'CREATE TABLE artifacts (id TEXT PRIMARY KEY) STRICT;'

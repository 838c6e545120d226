export const artifactProcedures = {}

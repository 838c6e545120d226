export const checkpointProcedures = {}

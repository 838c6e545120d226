export const dataProcedures = {}

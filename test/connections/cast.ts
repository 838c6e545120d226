export const kinds = { connections: { load: () => import('../../actors/connections/actor.ts') } }

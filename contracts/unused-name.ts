/** The wanted name, numbered if need be: saving under a name that is taken would replace that connection. */
export function unusedName(wanted: string, existing: readonly { name: string }[]): string {
  const taken = new Set(existing.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`
  return name
}

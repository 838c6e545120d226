import os from 'node:os'

/** `npm run bench -- NAME…` runs only those groups. A missed goal is reported, and fails nothing. */
const groups = ['commands', 'load', 'recovery', 'page', 'search', 'inspector']

const wanted = process.argv.slice(2)
const unknown = wanted.find((name) => !groups.includes(name))
if (unknown) throw new Error(`There is no group "${unknown}"; there are ${groups.join(', ')}.`)

console.log(
  `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}\n`,
)
for (const group of wanted.length > 0 ? wanted : groups) {
  const { default: figures } = await import(`./${group}.ts`)
  for await (const { what, measured, goal, holds } of figures()) {
    console.log(`${what.padEnd(52)}${measured.padEnd(44)}${goal ? `${holds ? 'ok' : 'MISSED'}: ${goal}` : ''}`)
  }
}

// The entry of the launcher's child: `node tether.cjs SCRIPT ARGUMENT…`. It ties the process to the launcher and then
// runs the script as the main module. It is no preload, since every worker thread would inherit that.

/** @typedef {{ signal: NodeJS.Signals, receivedAt: number }} Relayed */

/** A signal sent to the whole group, as Ctrl-C is, reaches this process and the launcher within this time. */
const echoMs = 500
/** Lets the direct signal come first, when the event loop finds both it and its echo waiting. */
const settleMs = 10

/** @type {Map<unknown, number>} */
const lastHeard = new Map()

// A listener of ours would turn off the default action of a signal that the script does not handle.
process.emit = new Proxy(process.emit, {
  apply(emit, target, args) {
    lastHeard.set(args[0], Date.now())
    return Reflect.apply(emit, target, args)
  },
})

/** @param {Relayed} relayed */
function raiseUnlessHeard({ signal, receivedAt }) {
  if (receivedAt - (lastHeard.get(signal) ?? 0) > echoMs) process.kill(process.pid, signal)
}

process.on('message', (relayed) => setTimeout(raiseUnlessHeard, settleMs, /** @type {Relayed} */ (relayed)))
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
process.channel?.unref()
process.argv.splice(1, 1)
require('node:module').runMain()

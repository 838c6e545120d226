#!/usr/bin/env node
// Any Node must be able to parse this file, and every command pays for what it loads.
const major = parseInt(process.versions.node, 10)
const main = `${__dirname}/../../dist/main.cjs`

// biome-ignore lint/style/useNodejsImportProtocol: the oldest Nodes do not know the prefix
if (!require('fs').existsSync(main)) require('./wording.cjs').fail('notBuilt')
else if (major >= 24) require(main)
else if (major >= 16) require('./run-on-node.cjs').runOnNode([{ script: main, args: process.argv.slice(2) }])
else require('./wording.cjs').fail('tooOld', process.version)

// Runs a Go test binary in Node as Go's own runner does, and gives it its memory as the page's worker does.
// Usage: node node.js GOROOT/lib/wasm/wasm_exec_node.js BINARY [FLAG...]
"use strict";

const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (bytes, imports) => {
  const result = await instantiate(bytes, imports);
  globalThis.tare = { memory: result.instance.exports.mem };
  return result;
};
const [runner] = process.argv.splice(2, 1);
require(runner);

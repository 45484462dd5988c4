// Runs /work.js in a worker made from a blob, as the page runs its engine, and posts what its function work returns.
"use strict";

const source = `
const address = (name) => ${JSON.stringify(location.origin)} + "/" + name;
const download = async (name) => new Uint8Array(await (await fetch(address(name))).arrayBuffer());
importScripts(address("wasm_exec.js"), address("work.js"));

// startGo runs /program.wasm until it first waits.
async function startGo(go, host) {
  const { instance } = await WebAssembly.instantiate(await download("program.wasm"), go.importObject);
  globalThis.tare = Object.assign(host, { memory: instance.exports.mem });
  return { ended: go.run(instance) };
}

// Closing drops the timers that a Go program leaves behind when it ends.
work().catch(String).then((result) => {
  postMessage(result);
  close();
});`;

const report = (body) => fetch("/result", { method: "POST", body });
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
worker.onmessage = ({ data }) => report(data);
worker.onerror = (error) => report(error.message);

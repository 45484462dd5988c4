// The worker: it unpacks the engine, runs it, and passes actions to it. The
// page puts Go's wasm_exec.js before this.
"use strict";

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/**
 * What wasm/main.go reads, and the function that it adds.
 * @type {{vocabularies: Record<string, Uint8Array>, progress(done: number, total: number): void, update?(action: Action): Reply | undefined}}
 */
const engine = { vocabularies: {}, progress: (done, total) => tell({ kind: "progress", done, total }) };

/** @type {{tare: typeof engine, fs: {writeSync(fd: number, bytes: Uint8Array): number}, Go: new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}}} */
const scope = /** @type {any} */ (globalThis);
scope.tare = engine;
// A panic may quote the user's text, so Go's output never reaches the console.
scope.fs.writeSync = (_, bytes) => bytes.length;

/** @param {string} base64 */
async function run(base64) {
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiateStreaming(unpack(base64), go.importObject);
  void go.run(instance); // main waits for actions, so this never ends
}

/** @type {Promise<void> | undefined} */
let started;

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "engine") {
      await (started = run(data.base64));
    } else if (data.kind === "vocabulary") {
      engine.vocabularies[data.name] = data.bytes;
    } else {
      tell({ kind: "heard" });
      await started;
      const reply = engine.update?.(data.action);
      tell(reply ? { kind: "reply", seq: data.seq, reply } : { kind: "crash" });
    }
  } catch {
    tell({ kind: "crash" });
  }
};

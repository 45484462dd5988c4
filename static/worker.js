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

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} name
 * @param {string} base64
 */
async function unpack(name, base64) {
  const stream = new Response(fromBase64(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  if (name !== "wasm") {
    engine.vocabularies[name] = new Uint8Array(await response.arrayBuffer());
    return;
  }
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  void go.run(instance); // main waits for actions, so this never ends
}

/** @type {Promise<void>[]} */
const unpacking = [];

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.kind === "payload") {
    unpacking.push(unpack(data.name, data.base64).catch(() => tell({ kind: "crash" })));
    return;
  }
  tell({ kind: "heard" });
  try {
    await Promise.all(unpacking);
    const reply = engine.update?.(data.action);
    tell(reply ? { kind: "reply", seq: data.seq, reply } : { kind: "crash" });
  } catch {
    tell({ kind: "crash" });
  }
};

// The worker: it unpacks the engine, runs it, and passes actions to it. The
// page puts Go's wasm_exec.js before this.
"use strict";

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

const bufferSize = 4 << 20;

/** The inputs of the action at hand. @type {Input[]} */
let inputs = [];
/** The part of an input that was last read; each read of a file has a fixed cost. */
let slice = { index: -1, offset: 0, bytes: new Uint8Array() };
/** @type {BlobPart[]} */
let blobParts = [];

/** What package wasm calls, and the function that it adds. */
const engine = {
  /** @type {Record<string, Uint8Array>} */
  vocabularies: {},
  /** Bytes pass through here in both directions. */
  buffer: new Uint8Array(bufferSize),
  /** The vector kernel's module, which Go compiles when a model is loaded. */
  kernel: Uint8Array.from(atob(kernelBase64), (char) => char.charCodeAt(0)),
  /** Go's memory, which that module shares. @type {WebAssembly.ExportValue | undefined} */
  memory: undefined,

  /** @type {(done: number, total: number, text: string) => void} */
  progress: (done, total, text) => tell({ kind: "progress", done, total, text }),

  /**
   * Puts up to length bytes of an input into the buffer, and returns how many, or -1.
   * @param {number} index
   * @param {number} offset
   * @param {number} length
   */
  read(index, offset, length) {
    if (slice.index !== index || offset < slice.offset || offset >= slice.offset + slice.bytes.length) {
      // The first read of a file is for its kind, and may be the only one.
      const part = inputs[index].blob.slice(offset, offset + (offset === 0 ? length : bufferSize));
      // The browser frees old slices only once enough has been allocated. Memory
      // that is never touched counts for that and takes no room, which lowers the
      // peak on 1 GB of logs by over 100 MB.
      void new ArrayBuffer(4 * part.size);
      try {
        slice = { index, offset, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
      } catch {
        return -1;
      }
    }
    const bytes = slice.bytes.subarray(offset - slice.offset, offset - slice.offset + length);
    engine.buffer.set(bytes);
    return bytes.length;
  },

  /** @param {number} length */
  addToBlob: (length) => void blobParts.push(engine.buffer.slice(0, length)),

  finishBlob() {
    const blob = new Blob(blobParts);
    blobParts = [];
    return blob;
  },

  /** @type {((action: Action) => Reply | undefined) | undefined} */
  update: undefined,
};

/** @param {Action} action */
function update(action) {
  inputs = action.inputs;
  slice = { index: -1, offset: 0, bytes: new Uint8Array() };
  return engine.update?.(action);
}

/** @type {{tare: typeof engine, fs: {writeSync(fd: number, bytes: Uint8Array): number}, Go: new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}}} */
const scope = /** @type {any} */ (globalThis);
scope.tare = engine;
// A panic may quote the user's text, so Go's output never reaches the console.
scope.fs.writeSync = (_, bytes) => bytes.length;

/** @param {string} text the packed engine */
async function run(text) {
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiateStreaming(unpack(text), go.importObject);
  engine.memory = instance.exports.mem;
  void go.run(instance); // main waits for actions, so this never ends
}

/** @type {Promise<void> | undefined} */
let started;

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "engine") {
      await (started = run(data.text));
    } else if (data.kind === "vocabulary") {
      engine.vocabularies[data.name] = data.bytes;
    } else {
      tell({ kind: "heard" });
      await started;
      const replayed = data.journal.every((action) => update({ ...action, quiet: true }));
      const reply = replayed && update(data.action);
      tell(reply ? { kind: "reply", seq: data.seq, reply } : { kind: "crash" });
    }
  } catch {
    tell({ kind: "crash" });
  }
};

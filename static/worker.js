// The worker: it unpacks the engine, runs it, and passes actions to it. The
// page puts Go's wasm_exec.js before this.
"use strict";

/** @param {FromWorker} message */
function tell(message) {
  const copies = message.kind === "reply" ? message.reply.journal.flatMap((action) => action.inputs) : [];
  postMessage(message, copies.flatMap(({ content }) => (content instanceof Blob ? [] : [content.buffer])));
}

const bufferSize = 4 << 20;

/** The inputs of the action at hand. @type {SentInput[]} */
let inputs = [];
/** The part of an input that was last read; each read of a file has a fixed cost. */
let slice = { index: -1, offset: 0, bytes: new Uint8Array() };
/** The copy of an input that is being made for the journal. */
let copy = new Uint8Array();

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
    const { content } = inputs[index];
    try {
      const rest = content instanceof Blob ? readFile(index, content, offset, length) : content.subarray(offset);
      engine.buffer.set(rest.subarray(0, length));
      return Math.min(rest.length, length);
    } catch {
      return -1;
    }
  },

  /** @param {number} index */
  sizeOf(index) {
    const { content } = inputs[index];
    return content instanceof Blob ? content.size : content.length;
  },

  /** @param {number} size */
  startCopy: (size) => (copy = new Uint8Array(size)),

  /** @type {(offset: number, length: number) => void} */
  addToCopy: (offset, length) => copy.set(engine.buffer.subarray(0, length), offset),

  /** @type {((action: SentAction) => Reply | undefined) | undefined} */
  update: undefined,
};

/**
 * Returns some bytes of the input that is a file, from an offset on.
 * @param {number} index
 * @param {Blob} file
 * @param {number} offset
 * @param {number} length
 */
function readFile(index, file, offset, length) {
  if (slice.index !== index || offset < slice.offset || offset >= slice.offset + slice.bytes.length) {
    // The first read of a file is for its kind, and may be the only one.
    const part = file.slice(offset, offset + (offset === 0 ? length : bufferSize));
    // The browser frees old slices only once enough has been allocated. Memory
    // that is never touched counts for that and takes no room, which lowers the
    // peak on 1 GB of logs by over 100 MB.
    void new ArrayBuffer(4 * part.size);
    slice = { index, offset, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
  }
  return slice.bytes.subarray(offset - slice.offset);
}

/** @param {SentAction} action */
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

const packedEngine = unpacker();

async function run() {
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiateStreaming(packedEngine.response, go.importObject);
  engine.memory = instance.exports.mem;
  void go.run(instance); // main waits for actions, so this never ends
}

const started = run();

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "engine") {
      packedEngine.add(data.text);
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

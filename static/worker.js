// The worker: it unpacks the engine, runs it, and passes actions to it. The
// page puts Go's wasm_exec.js before this.
"use strict";

/** @param {FromWorker} message */
function tell(message) {
  const copies = message.kind === "reply" ? message.reply.journal.flatMap((action) => action.inputs) : [];
  postMessage(message, copies.flatMap(({ content }) => (content instanceof Blob ? [] : [content.buffer])));
}

const bufferSize = 4 << 20;
const sliceSize = 1 << 20;
const slicesAhead = 4;

/** The inputs of the action at hand. @type {SentInput[]} */
let inputs = [];
/** The part of an input that was last read; each read of a file has a fixed cost. */
let slice = { index: -1, offset: 0, bytes: new Uint8Array() };
/** The slices that are being read while Go works, by input and offset. @type {Map<string, Promise<ArrayBuffer | undefined>>} */
let ahead = new Map();
/** The copy of an input that is being made for the journal. */
let copy = new Uint8Array();

/** @type {Record<string, {bytes?: Uint8Array, isAwaited?: boolean}>} */
const vocabularies = {};

/** Asks the page for a vocabulary, once. @param {string} name */
function wantVocabulary(name) {
  if (!vocabularies[name]) tell({ kind: "want", name });
  return (vocabularies[name] ??= {});
}

/** What package wasm calls, and the function that it adds. */
const engine = {
  /**
   * Returns a vocabulary. If it returns nothing, Go must wait for resume and ask again.
   * @param {string} name
   */
  vocabulary(name) {
    const vocabulary = wantVocabulary(name);
    if (!vocabulary.bytes) vocabulary.isAwaited = true;
    return vocabulary.bytes;
  },
  /** Bytes pass through here in both directions. */
  buffer: new Uint8Array(bufferSize),
  /** The vector kernel's module, which Go compiles when a model is loaded. */
  kernel: Uint8Array.fromBase64(kernelBase64),
  /** Go's memory, which that module shares. @type {WebAssembly.ExportValue | undefined} */
  memory: undefined,

  /** @type {(done: number, total: number, text: string) => void} */
  progress: (done, total, text) => tell({ kind: "progress", done, total, text }),

  /**
   * Puts up to length bytes of an input into the buffer, and returns how many.
   * If it returns 0, Go must wait for resume and ask again.
   * @param {number} index
   * @param {number} offset
   * @param {number} length
   */
  read(index, offset, length) {
    const { content } = inputs[index];
    const isAtHand = slice.index === index && offset >= slice.offset && offset < slice.offset + slice.bytes.length;
    if (content instanceof Blob && !isAtHand) {
      void readSlice(index, content, offset, length).then(engine.resume).catch(() => engine.finish?.());
      return 0;
    }
    const rest = content instanceof Blob ? slice.bytes.subarray(offset - slice.offset) : content.subarray(offset);
    engine.buffer.set(rest.subarray(0, length));
    return Math.min(rest.length, length);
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

  /** Go sets these two. @type {((action: SentAction) => void) | undefined} */
  update: undefined,
  /** @type {((wasRead: boolean) => void) | undefined} */
  resume: undefined,
  /** Ends the action at hand; without a reply if Go has crashed. @type {((reply?: Reply) => void) | undefined} */
  finish: undefined,
};

/** @type {(file: Blob, offset: number, length: number) => Promise<ArrayBuffer | undefined>} */
function startReading(file, offset, length) {
  const part = file.slice(offset, offset + length);
  // The browser frees old slices only once enough has been allocated. Memory
  // that is never touched counts for that and takes no room, which lowers the
  // peak on 1 GB of logs by over 100 MB.
  void new ArrayBuffer(4 * part.size);
  return part.arrayBuffer().catch(() => undefined);
}

/**
 * Makes sure that the slice at an offset and the next few are being read, into the next files.
 * @type {(index: number, offset: number) => void}
 */
function readAhead(index, offset) {
  const wanted = new Map();
  for (let file = inputs[index].content; file instanceof Blob && wanted.size <= slicesAhead; ) {
    const key = `${index} ${offset}`;
    wanted.set(key, ahead.get(key) ?? startReading(file, offset, sliceSize));
    offset += sliceSize;
    if (offset >= file.size) {
      offset = 0;
      file = inputs[++index]?.content;
    }
  }
  ahead = wanted;
}

/**
 * Reads the slice of a file that has an offset, and reports whether it could.
 * @type {(index: number, file: Blob, offset: number, length: number) => Promise<boolean>}
 */
async function readSlice(index, file, offset, length) {
  const start = offset - (offset % sliceSize);
  const key = `${index} ${start}`;
  // The first read of a file is for its kind, and may be the only one.
  const isFirst = offset === 0 && !ahead.has(key);
  if (!isFirst) readAhead(index, start);
  const bytes = await (isFirst ? startReading(file, 0, length) : ahead.get(key));
  slice = { index, offset: start, bytes: new Uint8Array(bytes ?? new ArrayBuffer(0)) };
  return offset < start + slice.bytes.length;
}

/** @type {(action: SentAction) => Promise<Reply | undefined>} */
function update(action) {
  inputs = action.inputs;
  slice = { index: -1, offset: 0, bytes: new Uint8Array() };
  ahead = new Map();
  return new Promise((resolve, reject) => {
    engine.finish = resolve;
    if (engine.update) engine.update(action);
    else reject(new Error("the engine has not started"));
  });
}

/** @type {{tare: typeof engine, fs: {writeSync(fd: number, bytes: Uint8Array): number}, Go: new () => {importObject: {gojs: Record<string, (sp: number) => void>}, run(instance: WebAssembly.Instance): Promise<void>}}} */
const scope = /** @type {any} */ (globalThis);
scope.tare = engine;
// A panic may quote the user's text, so Go's output never reaches the console.
scope.fs.writeSync = (_, bytes) => bytes.length;

/** When the page last heard that an action is being worked on; never, between actions. */
let lastSign = Infinity;

function showLife() {
  if (Date.now() - lastSign < 1000) return;
  lastSign = Date.now();
  tell({ kind: "alive" });
}

const zippedEngine = new DecompressionStream("gzip");
const engineParts = zippedEngine.writable.getWriter();

async function run() {
  const go = new scope.Go();
  // No timer fires while Go works, but Go keeps reading the clock, if only to collect garbage.
  const readClock = go.importObject.gojs["runtime.nanotime1"];
  go.importObject.gojs["runtime.nanotime1"] = (sp) => (showLife(), readClock(sp));
  setInterval(showLife, 1000);
  const response = new Response(zippedEngine.readable, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  engine.memory = instance.exports.mem;
  wantVocabulary("o200k"); // the blank page's; it is unpacked while Go starts
  void go.run(instance).then(() => engine.finish?.()); // main waits for actions, so only a crash ends it
}

const started = run();

/** @type {(seq: number, action: SentAction, journal: SentAction[]) => Promise<void>} */
async function carryOut(seq, action, journal) {
  lastSign = 0;
  showLife();
  await started;
  for (const earlier of journal) await update({ ...earlier, quiet: true }); // after a crash, the next throws
  const reply = await update(action);
  lastSign = Infinity;
  tell(reply ? { kind: "reply", seq, reply } : { kind: "crash" });
}

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "engine") {
      await (data.bytes.length ? engineParts.write(data.bytes) : engineParts.close());
    } else if (data.kind === "vocabulary") {
      vocabularies[data.name].bytes = data.bytes;
      if (vocabularies[data.name].isAwaited) engine.resume?.(true);
    } else {
      await carryOut(data.seq, data.action, data.journal);
    }
  } catch {
    tell({ kind: "crash" });
  }
};

// Runs the worker: one action at a time, and a new worker with the same state
// when it crashes or the user cancels. For that it keeps a journal of the
// actions so far, in memory only.
"use strict";

/**
 * @typedef {object} Job
 * @property {number} seq
 * @property {Action} action
 * @property {Promise<unknown>} [ready] settles when the action may be sent
 * @property {(failed: boolean) => void} [after]
 * @property {boolean} [fromAddress] set if the address has changed already
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Job[]} */
const queue = [];
/** @type {Job | undefined} */
let running;
/** @type {Worker | undefined} */
let worker;
/** @type {Action[]} */
let journal = [];
let lastSeq = 0;
let busyTimer = 0;
let silenceTimer = 0;
let openTab = "";
let unsaved = false;

/**
 * Settles when no button is being held down. Until then the page stays as it
 * is, or the button might move away from under the pointer.
 * @type {Promise<unknown>}
 */
let press = Promise.resolve();

/**
 * @param {string} name
 * @returns {Action}
 */
const newAction = (name, arg = "", value = "") => ({ name, arg, value, inputs: [] });

/** Says what went wrong outside Go, or clears that. */
function trouble(text = "") {
  const p = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: text });
  element("trouble").replaceChildren(...(text ? [p] : []));
}

/**
 * Queues an action and returns its sequence number.
 * @param {Action} action
 * @param {Partial<Job>} [extra]
 */
function send(action, extra) {
  if (!worker) return 0;
  queue.push({ ...extra, seq: ++lastSeq, action });
  trouble();
  void pump();
  return lastSeq;
}

/** Opens the tab that the address names. */
function followAddress() {
  send(newAction("go", location.hash.slice(1)), { fromAddress: true });
}

async function pump() {
  if (running) return;
  const job = (running = queue.shift());
  document.documentElement.toggleAttribute("data-idle", !job);
  if (!job) return;
  const restoring = job.action.name === "start";
  const unasked = job.action.name === "step";
  busyTimer = setTimeout(() => {
    element("progress").removeAttribute("value");
    element("doing").textContent = restoring ? "Starting…" : "Working…";
    element("cancel").hidden = restoring;
    element("busy").hidden = restoring && !journal.length && !queue.length;
  }, unasked ? 1000 : 250);
  await job.ready;
  if (running !== job) return;
  const action = { ...job.action, inputs: job.action.inputs.map(withBytes) };
  const buffers = action.inputs.flatMap(({ content }) => (content instanceof Uint8Array ? [content.buffer] : []));
  worker?.postMessage({ kind: "action", seq: job.seq, action, journal: restoring ? journal : [] }, buffers);
  if (restoring) return;
  // It never began this action, so the next worker gets it.
  afterSilence(4, () => {
    queue.unshift(job);
    restart();
  });
}

/**
 * Acts if the worker stays silent, as one does that the browser has ended. It counts
 * ticks, since the clock also runs while the computer sleeps.
 * @param {number} seconds
 * @param {() => void} act
 */
function afterSilence(seconds, act) {
  clearInterval(silenceTimer);
  silenceTimer = setInterval(() => --seconds || act(), 1000);
}

/**
 * Turns text into bytes. Room that stays unused costs nothing, and
 * TextEncoder.encode takes twice as long to find the exact size.
 * @param {Input} input
 */
function withBytes({ name, content }) {
  if (typeof content !== "string") return { name, content };
  const room = new Uint8Array(3 * content.length);
  return { name, content: room.subarray(0, new TextEncoder().encodeInto(content, room).written) };
}

function finish() {
  clearTimeout(busyTimer);
  clearInterval(silenceTimer);
  element("busy").hidden = true;
  running = undefined;
}

/** @param {FromWorker} message */
function receive(message) {
  if (message.kind === "alive") {
    afterSilence(8, () => abandon("The counter stopped and was restarted."));
  } else if (message.kind === "want") {
    void giveVocabulary(message.name);
  } else if (message.kind === "progress") {
    Object.assign(element("progress"), { max: message.total, value: message.done });
    element("doing").textContent = message.text;
  } else if (message.kind === "crash") {
    abandon("The counter stopped and was restarted.");
  } else if (running?.seq === message.seq) {
    accept(running, message.reply);
  }
}

/**
 * @param {Job} job
 * @param {Reply} reply
 */
function accept(job, reply) {
  finish();
  if (reply.spares.length) journal = journal.filter(({ name }) => reply.spares.includes(name));
  journal.push(...reply.journal);
  const alerts = alertTexts();
  if (reply.html) {
    // A restart and a step have seen no action that is still waiting.
    morph(element("app"), reply.html, queue.length ? Math.min(job.seq, queue[0].seq - 1) : job.seq);
    if (reply.tab !== (openTab || "inspect") && !job.fromAddress) history.pushState(null, "", "#" + reply.tab);
    openTab = reply.tab;
    unsaved = reply.unsaved;
  }
  job.after?.(reply.refused);
  if (reply.say) element("said").textContent = reply.say;
  const focused = reply.focus ? document.getElementById(reply.focus) : null;
  focused?.focus({ preventScroll: Boolean(focused.closest("#running")) }); // that is always in view
  if (reply.refused) showNewAlert(alerts);
  if (reply.file) {
    const href = URL.createObjectURL(new Blob([reply.download], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: reply.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 30_000);
  }
  if (reply.more && !queue.length) {
    // With few cores, work that starts before the paint delays it by more than it gains.
    queue.push({ seq: ++lastSeq, action: newAction("step"), ready: reply.html ? nextPaint() : undefined });
  }
  void pump();
}

const alertTexts = () => new Map([...document.querySelectorAll("main .error")].map((el) => [el, el.textContent]));

/**
 * Brings a refusal into view. One that was there already is shown only if there is no other.
 * @param {Map<Element, string>} before
 */
function showNewAlert(before) {
  const all = [...alertTexts()];
  (all.find(([el, text]) => before.get(el) !== text) ?? all[0])?.[0].scrollIntoView({ block: "nearest" });
}

/** Settles once the page is painted, or soon if the tab is hidden and never is. */
function nextPaint() {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 200);
  });
}

/**
 * Drops the unfinished action and starts again from the journal. Running Go
 * cannot hear a cancel, so that takes the same way as a crash.
 * @param {string} why
 */
function abandon(why) {
  const job = running;
  if (job?.action.name === "start") {
    finish();
    worker?.terminate();
    worker = undefined;
    trouble(journal.length ? "Tare could not restart. Reload the page, and load your files again." : needs);
    return;
  }
  job?.after?.(true);
  const inSideFigures = job?.action.name === "step";
  restart(inSideFigures);
  const kept = job && !inSideFigures ? "The unfinished action was dropped; everything else" : "Everything that you loaded";
  trouble(`${why} ${kept} is as it was.`);
}

const needs =
  "Tare needs WebAssembly and web workers, in a browser from late 2025 or newer. " +
  "Allow them for this page, or use the tare command.";

/** How many parts of the engine the worker has. */
let partsGiven = 0;

/** Gives the worker each part of the engine that the browser has finished reading. */
function handOver() {
  for (const part of payloads("engine").slice(partsGiven)) {
    const bytes = bytesOf(part);
    worker?.postMessage({ kind: "engine", bytes }, [bytes.buffer]);
    partsGiven++;
  }
}

/**
 * Unpacks a vocabulary here, since the worker is busy starting the engine when it wants the first.
 * @param {string} name
 */
async function giveVocabulary(name) {
  const to = worker;
  const bytes = await unpackVocabulary(name);
  to?.postMessage({ kind: "vocabulary", name, bytes }, [bytes.buffer]);
}

/** @type {string | undefined} */
let workerURL;

function spawn() {
  // Firefox sets up its source of random numbers when it is first asked, which
  // reading a clock does too. A worker that asks first waits for the page's thread,
  // and if that thread asks meanwhile, each waits for the other for ever.
  crypto.getRandomValues(new Uint8Array(1));
  worker?.terminate();
  workerURL ??= URL.createObjectURL(new Blob([element("worker").textContent], { type: "text/javascript" }));
  const mine = (worker = new Worker(workerURL));
  const hear = (/** @type {FromWorker} */ message) =>
    void parsed.then(() => press).then(() => mine === worker && receive(message));
  mine.onmessage = (event) => hear(event.data);
  mine.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "crash" });
  };
  partsGiven = 0;
}

/**
 * Gives the worker its payloads and the journal, ahead of anything waiting.
 * @param {boolean} stopped whether side figures are to wait for the user
 */
function restore(stopped) {
  finish();
  handOver();
  queue.unshift({ seq: ++lastSeq, action: newAction("start", openTab ? "" : "blank", stopped ? "stopped" : "") });
  void pump();
}

function restart(stopped = false) {
  spawn();
  restore(stopped);
}

const isSupported = ["WebAssembly", "Worker", "DecompressionStream"].every((name) => name in window) && "fromBase64" in Uint8Array;

// The worker starts on the engine while the browser is still reading the page.
if (isSupported) spawn();
const reader = new MutationObserver(handOver);
if (worker) reader.observe(document.head, { childList: true });

let hasBegun = false;
let markParsed = () => {};
const parsed = new Promise((resolve) => (markParsed = () => resolve(undefined)));

/** Starts the page, once the browser has read all that it needs of the document. */
function begin() {
  if (hasBegun) return;
  hasBegun = true;
  markParsed();
  reader.disconnect();
  if (worker) restore(false);
  else trouble(needs);
  if (location.hash) followAddress();
}

// Runs the worker: one action at a time, and a new worker with the same state
// when it crashes or the user cancels. The state is held in memory only.
"use strict";

/**
 * @typedef {object} Job
 * @property {number} seq
 * @property {Action} action
 * @property {Promise<unknown>} [ready] settles when the action may be sent
 * @property {(failed: boolean) => void} [after]
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Job[]} */
const queue = [];
/** @type {Job | undefined} */
let running;
/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, Input>} */
const inputs = new Map();
let snapshot = "";
let lastSeq = 0;
let busyTimer = 0;
let deafTimer = 0;
// Side figures are not retried after they crash, until the user does something.
let stepsCrash = false;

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
 * Queues an action and returns its sequence number. Of several waiting edits
 * of one field, only the last is kept.
 * @param {Action} action
 * @param {Partial<Job>} [extra]
 */
function send(action, extra) {
  if (!worker) return 0;
  const last = queue.at(-1)?.action;
  if (action.name === "set" && last?.name === "set" && last.arg === action.arg) queue.pop();
  queue.push({ ...extra, seq: ++lastSeq, action });
  stepsCrash = false;
  trouble();
  void pump();
  return lastSeq;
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
    element("busy").hidden = restoring && !snapshot && !queue.length;
  }, unasked ? 1000 : 250);
  await job.ready;
  if (running !== job) return;
  worker?.postMessage({ kind: "action", seq: job.seq, action: job.action });
  // A worker that the browser has ended says nothing. It never began this
  // action, so the next worker gets it.
  if (restoring) return;
  deafTimer = setTimeout(() => {
    queue.unshift(job);
    restart();
  }, 1500);
}

function finish() {
  clearTimeout(busyTimer);
  clearTimeout(deafTimer);
  element("busy").hidden = true;
  running = undefined;
}

/** @param {FromWorker} message */
function receive(message) {
  if (message.kind === "heard") {
    clearTimeout(deafTimer);
  } else if (message.kind === "progress") {
    Object.assign(element("progress"), { max: message.total, value: message.done });
    element("doing").textContent = `${message.done.toLocaleString("en")} of ${message.total.toLocaleString("en")} tools`;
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
  if (reply.html) {
    snapshot = reply.snapshot;
    for (const input of job.action.inputs) inputs.set(input.id, input);
    for (const id of inputs.keys()) if (!reply.keep.includes(id)) inputs.delete(id);
    // A restart and a step have seen no action that is still waiting.
    morph(element("app"), reply.html, queue.length ? Math.min(job.seq, queue[0].seq - 1) : job.seq);
  }
  job.after?.(reply.refused);
  if (job.action.name !== "step") element("said").textContent = reply.say;
  if (reply.focus) document.getElementById(reply.focus)?.focus();
  if (reply.file) {
    const href = URL.createObjectURL(new Blob([reply.download], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: reply.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 30_000);
  }
  if (reply.more && !queue.length && !stepsCrash) queue.push({ seq: ++lastSeq, action: newAction("step"), ready: reply.html ? nextPaint() : undefined });
  void pump();
}

/** Settles once the page is painted, or soon if the tab is hidden and never is. */
function nextPaint() {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 200);
  });
}

/**
 * Drops the unfinished action and starts again from the last snapshot. Running
 * Go cannot hear a cancel, so that takes the same way as a crash.
 * @param {string} why
 */
function abandon(why) {
  const job = running;
  if (job?.action.name === "start") {
    finish();
    worker?.terminate();
    worker = undefined;
    trouble(snapshot ? "Tare could not restart. Reload the page, and load your files again." : needs);
    return;
  }
  job?.after?.(true);
  stepsCrash = job?.action.name === "step";
  restart();
  trouble(`${why} ${job && !stepsCrash ? "The unfinished action was dropped; everything else" : "Everything that you loaded"} is as it was.`);
}

const needs = "Tare needs WebAssembly and web workers, in a browser from 2024 or later. Allow them for this page, or use the tare command.";

/** @type {Map<Element, Promise<void>>} */
const handedOver = new Map();

/**
 * Gives the worker each payload that the browser has finished reading. The
 * vocabularies are unpacked here, while the worker is busy with the engine.
 */
function handOver() {
  const to = worker;
  const give = async (/** @type {Element} */ script) => {
    const name = script.id.slice("payload-".length);
    if (name === "wasm") return to?.postMessage({ kind: "engine", base64: script.textContent });
    const buffer = await unpack(script.textContent).arrayBuffer();
    to?.postMessage({ kind: "vocabulary", name, bytes: new Uint8Array(buffer) }, [buffer]);
  };
  for (const script of document.querySelectorAll("script[id^=payload-]")) {
    if (to && script.nextSibling && !handedOver.has(script)) handedOver.set(script, give(script));
  }
  return Promise.all(handedOver.values());
}

/** @type {string | undefined} */
let workerURL;

function spawn() {
  worker?.terminate();
  workerURL ??= URL.createObjectURL(new Blob([element("worker").textContent], { type: "text/javascript" }));
  const mine = (worker = new Worker(workerURL));
  const hear = (/** @type {FromWorker} */ message) => void parsed.then(() => mine === worker && receive(message));
  mine.onmessage = (event) => hear(event.data);
  mine.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "crash" });
  };
  handedOver.clear();
}

/** Gives the worker its payloads and the last state, ahead of anything waiting. */
function restore() {
  finish();
  queue.unshift({ seq: ++lastSeq, action: { ...newAction("start", "", snapshot), inputs: [...inputs.values()] }, ready: handOver() });
  void pump();
}

function restart() {
  spawn();
  restore();
}

// The worker starts on the engine while the browser is still reading the page.
if (typeof WebAssembly === "object" && typeof Worker === "function" && typeof DecompressionStream === "function" && "groupBy" in Map) spawn();
const reader = new MutationObserver(handOver);
reader.observe(document.head, { childList: true });
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(() => {
  reader.disconnect();
  if (worker) restore();
  else trouble(needs);
});

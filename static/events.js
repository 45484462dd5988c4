// Turns what the user does into actions. It computes nothing.
"use strict";

let lastInput = 0;

/** Laying out more failed text than this would freeze the tab for seconds. */
const mostToShow = 3_000_000;

/** @param {string} id */
const boxNamed = (id) => /** @type {HTMLTextAreaElement} */ (element(id));

/**
 * Sends files or text to a box. They are copied now, because a file may have
 * changed by the time a new worker needs it.
 * @param {string} box
 * @param {string} over
 * @param {Blob[]} blobs
 * @param {Job["after"]} [after]
 */
function load(box, over, blobs, after) {
  const action = newAction("load", box, over);
  const reads = blobs.map(async (blob) => {
    const file = blob instanceof File ? blob.name : "";
    const tooLarge = blob.size > Number(element("app").dataset.limit);
    try {
      return [{ id: ++lastInput, file, tooLarge, bytes: new Uint8Array(tooLarge ? new ArrayBuffer(0) : await blob.arrayBuffer()) }];
    } catch {
      trouble(`${file} could not be read. If it is a folder, choose the files in it.`);
      return [];
    }
  });
  send(action, { ready: Promise.all(reads).then((read) => (action.inputs = read.flat())), after });
}

/**
 * Loads text without laying it out. Only if it fails does it go in the box.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
function loadText(box, text) {
  load(box.id, "", [new Blob([text])], (failed) => {
    if (!failed && box.value === text) box.value = "";
    if (!failed || box.value) return;
    if (text.length <= mostToShow) box.value = text;
    else box.placeholder = "That text is too long to show here. It is still on your clipboard.";
  });
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function closest(event, selector) {
  return /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);
}

/**
 * Sends the action that an element names, and empties what it outdates.
 * @param {Element} el
 * @param {string} value
 */
function act(el, value) {
  const seq = send(newAction(el.getAttribute("data-act") ?? "set", el.getAttribute("data-arg") ?? "", value));
  touched.set(el, seq);
  const outdated = document.getElementById(el.getAttribute("data-empties") ?? "");
  if (outdated instanceof HTMLTextAreaElement) {
    outdated.value = "";
  } else if (outdated) {
    outdated.replaceChildren();
    touched.set(outdated, seq);
  }
}

/** @param {HTMLElement} el */
async function copy(el) {
  const source = element(el.dataset.copy ?? "");
  const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
  if (!copied) getSelection()?.selectAllChildren(source);
  const outcome = (element("said").textContent = copied ? "Copied" : "Selected: press Ctrl+C");
  const label = el.firstChild;
  if (!label) return;
  label.nodeValue = outcome;
  setTimeout(() => (label.nodeValue = "Copy"), 2000);
}

addEventListener("click", (event) => {
  const el = closest(event, "button, summary, svg[data-act]");
  if (!el || el.ariaDisabled === "true") return;
  const { copy: copies, submit } = el.dataset;
  if (el.id === "cancel") abandon("Cancelled.");
  else if (copies) void copy(el);
  else if (submit) loadText(boxNamed(submit), boxNamed(submit).value);
  else if (el.dataset.act) act(el, el.getAttribute("value") ?? "");
  else if (el.parentElement instanceof HTMLDetailsElement && el.parentElement.dataset.arg) act(el.parentElement, el.parentElement.open ? "" : "1");
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof Element) act(event.target, "");
});

addEventListener("input", ({ target: el }) => {
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) || !el.dataset.act) return;
  if (el.dataset.act === "rename") touched.set(el, Infinity); // it is sent when it is whole
  else if (el.type !== "checkbox") act(el, el.value);
});

addEventListener("change", ({ target: el }) => {
  if (el instanceof HTMLSelectElement) act(el, el.value);
  if (!(el instanceof HTMLInputElement)) return;
  if (el.type === "checkbox") act(el, el.checked ? "1" : "");
  else if (el.dataset.act === "rename") act(el, el.value);
  else if (el.files?.length) {
    load(el.dataset.files ?? "", el.dataset.over ?? "", [...el.files]);
    el.value = "";
  }
});

addEventListener("focusout", ({ target: el }) => {
  if (el instanceof Element && touched.get(el) === Infinity) touched.set(el, lastSeq); // typed, but left as it was
});

/** Returns the box for a paste or a drop outside any: that of the open view. */
const nearestBox = () => (element("trim").hidden ? "tools" : "result");

addEventListener("paste", (event) => {
  const field = closest(event, "textarea, input[type=text]");
  const box = field ?? boxNamed(nearestBox());
  if (!(box instanceof HTMLTextAreaElement) || !box.dataset.box || !box.offsetParent || !worker) return;
  // A paste over all of a failed text is a paste into the empty box.
  if (box.value && (box !== field || box.selectionEnd - box.selectionStart < box.value.length)) return;
  const text = event.clipboardData?.getData("text/plain");
  const files = [...(event.clipboardData?.files ?? [])];
  event.preventDefault();
  box.value = "";
  if (files.length) load(box.id, "", files);
  else if (text) loadText(box, text);
});

addEventListener("dragover", (event) => event.preventDefault());

addEventListener("drop", (event) => {
  const over = closest(event, "[data-box], [data-drop]");
  const files = [...(event.dataTransfer?.files ?? [])];
  const text = event.dataTransfer?.getData("text/plain");
  if (files.length) load(over?.dataset.box ?? over?.dataset.drop ?? nearestBox(), "", files);
  else if (over instanceof HTMLTextAreaElement && over.dataset.box && !over.value && text) loadText(over, text);
  else if (closest(event, "textarea, input")) return;
  event.preventDefault(); // or the browser would open the file in place of the page
});

addEventListener("keydown", (event) => {
  const tab = closest(event, "[role=tab]");
  if (!tab?.parentElement) return;
  const tabs = [...tab.parentElement.children];
  const at = tabs.indexOf(tab);
  const to = { ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  const next = to === undefined ? undefined : tabs.at(to);
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
  next.click();
});

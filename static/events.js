// Turns the use of a control into the action that it names. It computes nothing.
"use strict";

/**
 * Sends the action that an element names, and empties what it outdates.
 * @param {Element} el
 * @param {string} value
 */
function act(el, value) {
  const seq = send(newAction(el.getAttribute("data-act") ?? "", el.getAttribute("data-arg") ?? "", value));
  touched.set(el, seq);
  const outdated = document.getElementById(el.getAttribute("data-empties") ?? "");
  if (outdated instanceof HTMLTextAreaElement) {
    outdated.value = "";
  } else if (outdated) {
    outdated.replaceChildren();
    touched.set(outdated, seq);
  }
}

/**
 * Copies an element's text, as it is once all that was typed has taken effect. The
 * Copy button beside the text says how that went.
 * @param {string} id
 */
async function copy(id) {
  if (running) await new Promise((done) => send(newAction("resume"), { after: done }));
  const source = element(id);
  if (!source) return;
  const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
  if (!copied) getSelection()?.selectAllChildren(source);
  const outcome = (element("said").textContent = copied ? "Copied" : "Selected: press Ctrl+C");
  const snippet = source.closest(".snippet");
  const label = snippet?.querySelector("[data-copy]")?.firstChild;
  if (!label) return;
  label.nodeValue = outcome;
  if (copied) setTimeout(() => (label.nodeValue = "Copy"), 4000);
}

const pressable = "button, summary, label, input[type=checkbox], svg [data-act]";

addEventListener("pointerdown", (event) => {
  if (!closest(event, pressable)) return;
  press = new Promise((done) => {
    // The click follows the release in the same task, except after a touch.
    const wait = event.pointerType === "touch" ? 50 : 0;
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(done, wait), { once: true });
    setTimeout(done, 2000); // the release may go to a menu
  });
});

// The second click of a double click would take the first back, or hit what has moved into its place.
// Only the buttons that people press again and again count each.
addEventListener("click", (event) => {
  const isRepeatable = closest(event, "[data-act=undo], [data-act=redo], [data-act=turn], [data-act=sort]");
  if (event.detail < 2 || isRepeatable || !closest(event, pressable)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});

addEventListener("click", (event) => {
  const el = closest(event, "button, summary, svg [data-act]");
  if (!el || el.ariaDisabled === "true") return;
  const box = document.getElementById(el.dataset.submit ?? "");
  if (el.id === "cancel") abandon("Cancelled.");
  else if (box instanceof HTMLTextAreaElement) loadText(box, box.value);
  else if (el.dataset.act) act(el, el.getAttribute("value") ?? "");
  else if (el.parentElement instanceof HTMLDetailsElement && el.parentElement.dataset.act) {
    act(el.parentElement, String(!el.parentElement.open));
  }
  if (el.dataset.copy) void copy(el.dataset.copy);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof Element) act(event.target, "");
});

addEventListener("input", ({ target: el }) => {
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return;
  if (!el.dataset.act || el.type === "checkbox") return;
  // Of several waiting edits of one field, only the last matters.
  if (queue.length && queue.at(-1)?.seq === touched.get(el)) queue.pop();
  act(el, el.value);
});

addEventListener("change", ({ target: el }) => {
  if (el instanceof HTMLSelectElement) act(el, el.value);
  else if (el instanceof HTMLInputElement && el.type === "checkbox") act(el, String(el.checked));
  else if (el instanceof HTMLInputElement && el.type === "text") send(newAction("leave"));
});

addEventListener("hashchange", followAddress);

// The page keeps nothing, so the browser is to ask before decisions are lost.
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

addEventListener("keydown", (event) => {
  const tab = closest(event, "[role=tab]");
  if (!tab?.parentElement) return;
  const tabs = [...tab.parentElement.children];
  const at = tabs.indexOf(tab);
  const to = { ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  const next = to === undefined ? undefined : tabs.at(to);
  if (!(next instanceof HTMLElement) || event.altKey) return;
  event.preventDefault();
  next.focus();
  next.click();
});

// A button may name its keys. In a text field they stay the field's own.
addEventListener("keydown", (event) => {
  if (event.altKey || closest(event, "textarea, input:not([type=checkbox], [type=file])")) return;
  const held = [event.ctrlKey && "Control", event.metaKey && "Meta", event.shiftKey && "Shift"].filter(Boolean);
  const keys = [...held, event.key.toUpperCase()].join("+");
  const button = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(keys)}" i]`);
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  button.click();
});

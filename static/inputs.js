// Hands pasted text, files and folders to Go, which tells what they are. Each
// goes to the place that the nearest data-takes names.
"use strict";

/** Laying out more failed text than this would freeze the tab for seconds. */
const mostToShow = 3_000_000;

/**
 * The text that last failed in each box.
 * @type {WeakMap<HTMLTextAreaElement, string>}
 */
const failedText = new WeakMap();

/**
 * @param {Event} event
 * @param {string} selector
 */
function closest(event, selector) {
  return /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);
}

/** @param {Event} event */
const placeOf = (event) => (closest(event, "[data-takes]") ?? element("app")).dataset.takes ?? "";

/**
 * @param {string} place
 * @param {Input[] | Promise<Input[]>} inputs
 * @param {Job["after"]} [after]
 */
function load(place, inputs, after) {
  const action = newAction("load", place);
  send(action, { ready: Promise.resolve(inputs).then((all) => (action.inputs = all)), after });
}

/** @param {Iterable<File>} files */
const inputsOf = (files) => [...files].map((file) => ({ name: file.webkitRelativePath || file.name, content: file }));

/** @param {string} text */
const inputOfText = (text) => ({ name: "", content: text });

/**
 * Loads text without laying it out. Only if it fails does it go in the box.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @param {string} [ifFailed] what the box is to hold then
 */
function loadText(box, text, ifFailed = text) {
  const before = box.value;
  load(box.dataset.takes ?? "", [inputOfText(text)], (failed) => {
    if (box.value !== before) return; // the user has gone on typing
    if (failed && ifFailed.length > mostToShow) {
      box.placeholder = "That text is too long to show here. It is still on your clipboard.";
    } else {
      box.value = failed ? ifFailed : "";
      failedText.set(box, box.value);
    }
  });
}

/** Returns the box for text that is pasted or dropped outside any. */
const firstBox = () => /** @type {HTMLTextAreaElement} */ (document.querySelector("[data-box]"));

addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const files = event.clipboardData?.files ?? [];
  // A field of one line is for a name or a number. A document is meant for the page.
  const isDocument = files.length || text.length > 500 || /^\s*(\[\s*)?\{/.test(text);
  const field = closest(event, isDocument ? "textarea" : "textarea, input[type=text]");
  const box = field ?? firstBox();
  if (!(box instanceof HTMLTextAreaElement) || !box.hasAttribute("data-box") || !worker) return;
  const rest = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  if (field && rest.trim() && box.value !== failedText.get(box)) return; // a part of what the user is writing
  event.preventDefault();
  closest(event, "input")?.blur(); // or Ctrl+Z would undo the typing, and not the paste
  if (files.length) {
    load(placeOf(event), inputsOf(files));
  } else if (text) {
    // Beside failed text, a paste is a second try. If it fails too, it may be the missing part.
    const inserted = box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd);
    loadText(box, text, field ? inserted : text);
  }
});

addEventListener("dragover", (event) => event.preventDefault());

addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
  const text = event.dataTransfer?.getData("text/plain");
  const field = closest(event, "textarea, input");
  if (items.some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    load(placeOf(event), inputsDropped(items));
  } else if (files.length) {
    load(placeOf(event), inputsOf(files));
  } else if (field && !field.hasAttribute("data-box")) {
    return;
  } else if (text) {
    loadText(field instanceof HTMLTextAreaElement ? field : firstBox(), text);
  }
  event.preventDefault(); // or the browser would open the file in place of the page
});

addEventListener("change", (event) => {
  const picker = event.target;
  if (!(picker instanceof HTMLInputElement) || !picker.files?.length) return;
  load(placeOf(event), inputsOf(picker.files));
  picker.value = "";
});

addEventListener("input", ({ target: box }) => {
  if (box instanceof HTMLTextAreaElement && box.hasAttribute("data-box") && !box.value) {
    send(newAction("dismiss", box.dataset.takes));
  }
});

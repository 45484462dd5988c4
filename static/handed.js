// Takes what tare open has put at the end of the document: elements that each name
// an action and hold its input. The last, with the logs, may come much later.
"use strict";

/** Sends each element that the browser has finished reading. */
function takeHanded() {
  // The page starts only once all that it opens with is there, so it never looks empty.
  if (!hasBegun && !document.querySelector("script[data-handed=resume]")) return;
  begin();
  if (!worker) return;
  for (const script of document.querySelectorAll("script[data-handed]")) {
    if (!script.nextSibling) return;
    // As a Blob, the input is still there for a second worker.
    const inputs = [{ name: "", content: new Blob([Uint8Array.fromBase64(script.textContent)]) }];
    send({ ...newAction(script.getAttribute("data-handed") ?? ""), inputs });
    script.remove();
  }
}

const handedWatcher = new MutationObserver(takeHanded);
handedWatcher.observe(document.documentElement, { childList: true, subtree: true });
addEventListener("DOMContentLoaded", () => {
  handedWatcher.disconnect();
  takeHanded();
  begin();
});

// Names the treemap's cell under the pointer or the focus, and moves the focus from cell to cell.
"use strict";

const anyCell = ".treemap [role=button]";

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, (event) => {
    const caption = document.getElementById("pointed");
    const cell = closest(event, anyCell) ?? document.activeElement?.closest(anyCell);
    if (caption && (cell || caption.textContent)) caption.textContent = cell?.ariaLabel ?? "";
  });
}

addEventListener("keydown", (event) => {
  const map = closest(event, ".treemap");
  if (!map || event.altKey) return;
  const cells = [...map.querySelectorAll(anyCell)];
  const at = cells.indexOf(/** @type {Element} */ (event.target));
  const [next, previous] = [(at + 1) % cells.length, Math.max(at, 0) - 1];
  const to = { ArrowRight: next, ArrowDown: next, ArrowLeft: previous, ArrowUp: previous, Home: 0, End: -1 }[event.key];
  const cell = to === undefined ? undefined : cells.at(to);
  if (cell instanceof SVGElement) cell.focus();
  else if (event.key === "Enter" || event.key === " ") cells[at]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else if (event.key === "Escape") document.getElementById("zoom-out")?.click();
  else return;
  event.preventDefault();
});

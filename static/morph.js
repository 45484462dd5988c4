// Brings the page in line with new HTML while keeping its elements, and so
// their focus, scroll position and typed text.
"use strict";

/**
 * The elements that the user has changed, each with the sequence number of the
 * action that tells Go. An older reply is stale for them and leaves them alone.
 * @type {Map<Element, number>}
 */
const touched = new Map();

/** Makes a control show what its HTML says. @param {Element} el */
function showValue(el) {
  if (el instanceof HTMLInputElement && el.type === "checkbox") {
    el.checked = el.defaultChecked;
    el.indeterminate = el.hasAttribute("data-mixed");
  } else if (el instanceof HTMLSelectElement) {
    el.selectedIndex = Math.max(0, [...el.options].findIndex((option) => option.defaultSelected));
  } else if ((el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) && el.dataset.act && el.value !== el.defaultValue) {
    el.value = el.defaultValue;
  }
}

/**
 * @param {Element} root
 * @param {string} html
 * @param {number} seq
 */
function morph(root, html, seq) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const settled = [...touched].filter(([, at]) => at <= seq).map(([el]) => el);
  for (const el of settled) touched.delete(el);
  /** @type {Map<string, Element>} */
  const byID = new Map();
  for (const el of root.querySelectorAll("[id]")) byID.set(el.id, el);
  const focused = document.activeElement;
  const around = surroundings(focused);

  /**
   * @param {Node} old
   * @param {Node} fresh
   */
  function update(old, fresh) {
    if (!(old instanceof Element && fresh instanceof Element)) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    const emptied = touched.has(old) && old instanceof HTMLDivElement; // by a newer edit
    if (fresh.hasAttribute("data-same") || emptied || old.isEqualNode(fresh)) return;
    const keepOpen = touched.has(old) ? "open" : "";
    for (const name of old.getAttributeNames()) {
      if (name !== keepOpen && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== keepOpen && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    updateChildren(old, fresh);
    if (!touched.has(old)) showValue(old);
  }

  /**
   * Pairs children by id, and the rest in order by kind.
   * @param {Element} old
   * @param {Element} fresh
   */
  function updateChildren(old, fresh) {
    if (old.childNodes.length === 1 && fresh.childNodes.length === 1 && old.firstChild instanceof Text && fresh.firstChild instanceof Text) {
      return update(old.firstChild, fresh.firstChild); // the usual cell
    }
    // A control with the focus must not turn into one that does something else.
    const kind = (/** @type {Node} */ node) =>
      node instanceof Element ? `${node.nodeName}.${node.classList[0]} ${node.getAttribute("data-act")}` : "text";
    const idOf = (/** @type {Node} */ node) => (node instanceof Element ? node.id : "");
    const spare = Map.groupBy([...old.childNodes].filter((node) => !idOf(node)).reverse(), kind);
    const nodes = [...fresh.childNodes];
    const matches = nodes.map((node) => {
      const match = idOf(node) ? byID.get(idOf(node)) : spare.get(kind(node))?.pop();
      if (match?.nodeName === node.nodeName) return match;
      // A new element may enclose old ones that must be kept.
      return node instanceof Element && node.querySelector("[data-same], [data-box], [type=text]") ? node.cloneNode() : node;
    });
    const kept = new Set(matches);
    for (const node of [...old.childNodes]) if (!kept.has(node)) node.remove();
    let cursor = old.firstChild;
    matches.forEach((match, i) => {
      if (match === cursor) cursor = cursor.nextSibling;
      else old.insertBefore(match, cursor);
      if (match !== nodes[i]) update(match, nodes[i]);
      if (cursor && cursor.parentNode !== old) cursor = match.nextSibling; // it has moved inside match
    });
  }

  if (template.content.firstElementChild) update(root, template.content.firstElementChild);
  for (const el of [...settled, ...root.querySelectorAll("[data-mixed]")]) if (!touched.has(el)) showValue(el);
  if (around.length && (focused !== document.activeElement || focused?.closest("[hidden]"))) keepFocusNear(around);
}

/**
 * Returns an element inside the page's main part, and those that enclose it.
 * @param {Element | null} el
 */
function surroundings(el) {
  const all = [];
  for (; el?.closest("main"); el = el.parentElement) all.push(el);
  return all;
}

/**
 * Moves the focus to the nearest control that is still on the page.
 * @param {Element[]} around
 */
function keepFocusNear(around) {
  const controls = "input, button, summary, select, textarea, [tabindex]";
  for (const el of around.filter((el) => el.isConnected)) {
    const panel = el.matches("main") ? el.querySelectorAll("[role=tabpanel]") : [];
    for (const next of [el, ...panel, ...el.querySelectorAll(controls)]) {
      if (next instanceof HTMLElement && !next.closest("[hidden]")) next.focus({ preventScroll: true });
      if (next === document.activeElement && !next.closest("[hidden]")) return;
    }
  }
}

// Everything on the page is built from nodes, never from HTML, so text can only be text.

const CONTROLS = ".row > button, .row summary";

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Only for a mouse: after a tap it would raise the keyboard over what the player came to read.
export function focusComposer(event) {
  if (event.pointerType === "mouse") byId("text").focus();
}

// Shows `items` in `parent`, and rebuilds only those that changed, so that focus and picks stay.
export function show(parent, items, build) {
  const old = new Map([...parent.children].map((node) => [node.shown, node]));
  const focused = [...parent.children].findIndex((node) => node.contains(document.activeElement));
  const focusedControl = [...(parent.children[focused]?.querySelectorAll(CONTROLS) ?? [])].indexOf(document.activeElement);
  const nodes = items.map((item) => {
    const shown = JSON.stringify(item);
    return old.get(shown) ?? Object.assign(build(item), { shown });
  });
  const kept = new Set(nodes);
  for (const node of [...parent.children]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
  if (focused >= 0 && !parent.contains(document.activeElement)) {
    const heir = nodes[focused];
    const same = heir?.querySelectorAll(CONTROLS)[focusedControl];
    const next = same?.matches(":enabled, summary") ? same : heir?.querySelector(".row button:enabled");
    const fallback = matchMedia("(hover: hover)").matches ? byId("text") : null;
    (heir?.matches("button") ? heir : (next ?? fallback))?.focus({ preventScroll: true });
  }
}

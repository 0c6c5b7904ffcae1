// Everything on the page is built from nodes, never from HTML, so text can only be text.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Shows `items` in `parent`, and rebuilds only those that changed, so that focus and picks stay.
export function show(parent, items, build) {
  const old = new Map([...parent.children].map((node) => [node.shown, node]));
  const focused = [...parent.children].findIndex((node) => node.contains(document.activeElement));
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
    (heir?.matches("button") ? heir : (heir?.querySelector(".row button") ?? byId("text"))).focus();
  }
}

// The list above the composer, which offers commands or a command's suggestions to one input.

import { byId, make } from "./dom.js";

const list = byId("picker");
let owner = null;
let offers = [];
let active = -1;

// Each offer is { label, note, take }. Enter takes only one that an arrow key has marked.
export function offer(input, newOffers) {
  close();
  if (!newOffers.length) return;
  [owner, offers] = [input, newOffers];
  list.append(
    ...offers.map(({ label, note }, index) => {
      const onmousedown = (event) => {
        event.preventDefault(); // keeps the focus in the input
        take(index);
      };
      const id = `offer-${index}`;
      return make("li", { id, role: "option", onmousedown }, make("b", {}, label), note && make("span", {}, note));
    }),
  );
  list.hidden = false;
  input.ariaExpanded = "true";
}

export function close() {
  owner?.removeAttribute("aria-activedescendant");
  if (owner) owner.ariaExpanded = "false";
  [owner, offers, active] = [null, [], -1];
  list.replaceChildren();
  list.hidden = true;
}

export function attach(input) {
  input.role = "combobox";
  input.ariaExpanded = "false";
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (owner !== input || event.altKey) return;
    if (event.key === "ArrowDown") activate((active + 1) % offers.length);
    else if (event.key === "ArrowUp") activate((Math.max(active, 0) || offers.length) - 1);
    else if (event.key === "Escape") close();
    else if (["Enter", "Tab"].includes(event.key) && active >= 0 && !event.shiftKey) take(active);
    else if (event.key === "Tab" && input === byId("text") && !event.shiftKey) take(0);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

function activate(index) {
  active = index;
  [...list.children].forEach((node, each) => (node.ariaSelected = String(each === index)));
  owner.setAttribute("aria-activedescendant", list.children[index].id);
  list.children[index].scrollIntoView({ block: "nearest" });
}

function take(index) {
  const chosen = offers[index];
  close();
  chosen.take();
}

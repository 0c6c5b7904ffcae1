// A message's buttons and menus.

import { make } from "./dom.js";
import { openForm } from "./form.js";
import { act, place } from "./session.js";

const BUTTON_STYLES = { 1: "primary", 2: "plain", 3: "success", 4: "danger", 5: "plain" };

const prompt = (menu) => menu.placeholder || "Make a selection";
const caption = ({ emoji, label }) => [emoji?.id ? `:${emoji.name}:` : emoji?.name, label].filter(Boolean).join(" ");

export function control(message, it) {
  const use = async (values) => {
    const from = place();
    openForm((await act("click", { message: message.id, id: it.custom_id, values }))?.answer, from);
  };
  if (it.options && it.disabled) return make("button", { className: "menu disabled", disabled: true }, prompt(it));
  if (it.options) return menu(it, use);
  const named = { className: BUTTON_STYLES[it.style], ariaLabel: it.label || caption(it) };
  if (/^https?:/.test(it.url) && !it.disabled) {
    return make("a", { ...named, href: it.url, title: it.url, target: "_blank", rel: "noreferrer" }, caption(it));
  }
  return make("button", { ...named, disabled: Boolean(it.disabled || it.url), onclick: () => use([]) }, caption(it));
}

// Not a <select>, which would send each option that the arrow keys pass over.
function menu(it, use) {
  const node = make("details", { className: "menu" }, make("summary", {}, prompt(it)));
  const choose = (values) => {
    node.open = false;
    node.firstChild.focus();
    use(values);
  };
  const single = it.min_values === 1 && it.max_values === 1;
  const options = single
    ? it.options.map((option) => make("button", { onclick: () => choose([option.value]) }, caption(option)))
    : tickBoxes(it, choose);
  const none = make("div", { className: "subtext" }, "There is nothing to choose from here.");
  node.append(make("div", {}, it.options.length ? options : none));
  node.onkeydown = (event) => {
    const stops = [...node.querySelectorAll("summary, input, button:enabled")];
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (event.altKey || !(step || event.key === "Escape")) return;
    event.preventDefault();
    node.open = Boolean(step);
    stops.at(step ? (stops.indexOf(event.target) + step) % stops.length : 0).focus();
  };
  node.ontoggle = () => node.open && node.scrollIntoView({ block: "nearest" });
  return node;
}

function tickBoxes(it, choose) {
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const check = () => {
    done.disabled = ticked().length < it.min_values || ticked().length > it.max_values;
  };
  const boxes = it.options.map(({ value }) => make("input", { type: "checkbox", value, onchange: check }));
  const count = [...new Set([it.min_values, it.max_values])].join(" to ");
  const done = make("button", { className: "primary", onclick: () => choose(ticked()) }, `Choose ${count}`);
  check();
  return [...boxes.map((box, index) => make("label", {}, box, caption(it.options[index]))), done];
}

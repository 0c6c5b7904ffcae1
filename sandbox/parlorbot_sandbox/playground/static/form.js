// A form that the bot opens, as a dialog.

import { byId, make } from "./dom.js";
import { act } from "./session.js";

const dialog = byId("form");
const complain = (text) => (byId("form-notice").textContent = text);

// `opened` is the answer to a command or a click, which is null if it opened no form.
export function openForm(opened, from) {
  if (!opened?.form) return;
  byId("form-title").textContent = opened.title;
  byId("form-fields").replaceChildren(...opened.fields.map(fieldNode));
  complain("");
  dialog.firstElementChild.onsubmit = async (event) => {
    event.preventDefault();
    const values = [...dialog.querySelectorAll("input, textarea")].map((box) => box.value);
    byId("form-submit").disabled = true;
    if (await act("submit", { ...from, form: opened.form, values }, complain)) dialog.close();
    byId("form-submit").disabled = false;
  };
  dialog.showModal();
}

function fieldNode({ label, description, component }, index) {
  const [least, most] = [component.min_length ?? 0, component.max_length ?? 4000];
  const box = make(component.style === 2 ? "textarea" : "input", {
    id: `field-${index}`,
    value: component.value ?? "",
    placeholder: component.placeholder ?? "",
    required: component.required !== false,
    maxLength: most,
    autocapitalize: "off",
  });
  if (component.style === 2) box.rows = 4;
  const span = least === most ? `${most}` : least > 1 ? `${least} to ${most}` : most < 4000 && `Up to ${most}`;
  const hint = [description, !box.required && "Optional.", span && `${span} character${most === 1 ? "" : "s"}.`];
  return make(
    "div",
    {},
    make("label", { htmlFor: box.id }, label),
    box,
    make("div", { className: "subtext" }, hint.filter(Boolean).join(" ")),
  );
}

byId("form-cancel").onclick = () => dialog.close();

// The fields of a slash command, one for each of its options.

import { byId, make } from "./dom.js";
import * as picker from "./picker.js";
import { act, session } from "./session.js";

const [TEXT, WHOLE, SWITCH, MEMBER, CHANNEL, ROLE, NUMBER, FILE] = [3, 4, 5, 6, 7, 8, 10, 11];

export function fields(command) {
  return command.options.map((option) => {
    const input = Object.assign(inputFor(command, option), { required: Boolean(option.required) });
    input.dataset.option = input.ariaLabel = option.name;
    const name = option.required ? option.name : `${option.name} (optional)`;
    return make("label", { title: option.description }, name, input);
  });
}

export async function values() {
  const given = {};
  for (const input of byId("command").querySelectorAll("[data-option]")) {
    if (input.value) given[input.dataset.option] = input.files ? await upload(input.files[0]) : input.value;
  }
  return given;
}

export function restore(given) {
  for (const input of byId("command").querySelectorAll("[data-option]:not([type=file])")) {
    input.value = given[input.dataset.option] ?? "";
  }
}

export function upload(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}

function inputFor(command, option) {
  const choices = choicesFor(option);
  if (choices) {
    const all = [["", ""], ...choices];
    return make("select", {}, all.map(([value, label]) => make("option", { value }, label)));
  }
  if (option.type === FILE) return make("input", { type: "file" });
  const input = make("input", { placeholder: option.description, autocapitalize: "off" });
  if (option.type === WHOLE || option.type === NUMBER) {
    const step = option.type === WHOLE ? 1 : "any";
    Object.assign(input, { type: "number", step, min: option.min_value ?? "", max: option.max_value ?? "" });
  } else if (option.type === TEXT && option.autocomplete) {
    picker.attach(input);
    input.onfocus = input.oninput = () => suggest(command, input);
  }
  return input;
}

function choicesFor(option) {
  const { people, channels, names } = session.view;
  if (option.choices) return option.choices.map(({ value, name }) => [value, name]);
  if (option.type === SWITCH) return [["true", "True"], ["false", "False"]];
  if (option.type === MEMBER) return people.map(({ id, name }) => [id, name]);
  if (option.type === CHANNEL) return channels.slice(0, -1).map(({ id, name }) => [id, `#${name}`]);
  if (option.type !== ROLE) return null;
  const roles = Object.entries(names).filter(([code, name]) => code.startsWith("<@&") && name !== "@@everyone");
  return roles.map(([code, name]) => [code.slice(3, -1), name]);
}

async function suggest(command, input) {
  const [typed, focused] = [input.value, input.dataset.option];
  const done = await act("suggest", { command: command.name, options: await values(), focused });
  if (!done || input !== document.activeElement || input.value !== typed) return;
  const offers = Object.entries(done.answer).map(([label, value]) => ({
    label,
    take() {
      input.value = value;
      input.parentNode.nextSibling?.lastChild.focus();
    },
  }));
  picker.offer(input, offers);
}

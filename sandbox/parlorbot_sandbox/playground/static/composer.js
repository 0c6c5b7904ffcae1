// Where the player writes: a message, an edit, or a slash command.

import { byId, make } from "./dom.js";
import { fields, upload, values } from "./options.js";
import * as picker from "./picker.js";
import { DMS, act, notify, session } from "./session.js";

const [form, text, file] = ["composer", "text", "file"].map(byId);
let command = null;
let editing = null;
let lastSent = Promise.resolve();

export function reset() {
  if (editing || command) text.value = "";
  command = editing = null;
  file.value = "";
  picker.close();
  draw();
}

export function startEditing(message) {
  reset();
  editing = message;
  text.value = message.content.replace(/<[@#]\d+>/g, (code) => session.view.names[code] ?? code);
  draw();
  text.focus();
}

function draw() {
  const inDms = session.channel === DMS;
  const prompt = `Message as ${session.person}`;
  text.placeholder = inDms ? "The bot reads no DMs. Go to a channel." : prompt;
  text.readOnly = byId("send").disabled = byId("attach").disabled = inDms;
  byId("attach").textContent = file.files.length ? `📎 ${file.files[0].name}` : "+";
  byId("send").textContent = editing ? "Save" : "Send";
  byId("cancel").hidden = !(command || editing || file.files.length);
  byId("line").hidden = Boolean(command);
  byId("command").hidden = !command;
  byId("command").replaceChildren(...(command ? [make("b", {}, command.name), ...fields(command)] : []));
}

function choose(chosen) {
  command = chosen;
  draw();
  if (command.options.length) form.querySelector("[data-option]").focus();
  else form.requestSubmit();
}

function offerCommands() {
  const typed = text.value.toLowerCase().trimEnd();
  if (editing || !typed.startsWith("/")) return picker.close();
  const words = typed.slice(1).split(" ");
  const rank = ({ name }) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2);
  const fitting = session.view.commands
    .filter(({ name }) => words.every((word) => name.includes(word)))
    .sort((one, other) => rank(one) - rank(other));
  const offers = fitting.map((it) => ({ label: it.name, note: it.description, take: () => choose(it) }));
  picker.offer(text, offers, { first: true });
}

// "/check apple" typed in one go: fill in its options in order, as far as that is possible.
function readCommand(line) {
  const found = session.view.commands.find(({ name }) => `${line.toLowerCase()} `.startsWith(`${name} `));
  if (!found) return notify("There is no such command here. Type / to see them all.");
  const words = line.slice(found.name.length).split(" ").filter(Boolean);
  command = found;
  draw();
  const inputs = [...form.querySelectorAll("[data-option]:not([type=file])")];
  inputs.forEach((input, index) => {
    const typed = (index === inputs.length - 1 ? words.slice(index).join(" ") : words[index]) ?? "";
    const bare = (name) => name.toLowerCase().replace(/^[@#]/, "");
    const option = [...(input.options ?? [])].find(({ label }) => bare(label) === bare(typed));
    input.value = option?.value ?? typed;
  });
  if (inputs.slice(0, words.length).every((input) => input.value)) setTimeout(() => form.requestSubmit());
  else inputs[0].focus();
}

async function request() {
  if (command) return ["slash", { command: command.name, options: await values() }];
  if (editing) return ["edit", { message: editing.id, text: text.value }];
  return ["say", { text: text.value, file: file.files[0] && (await upload(file.files[0])) }];
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const line = text.value.trim();
  if (!command && !editing && line.startsWith("/")) return readCommand(line);
  if (!command && !line && !file.files.length) return;
  const { person, channel } = session;
  const [action, body] = await request();
  text.value = "";
  reset();
  text.focus();
  // One after another, or a quick player's messages could overtake each other.
  lastSent = lastSent.then(async () => {
    if (!(await act(action, { ...body, person, channel })) && !text.value) text.value = line;
  });
};

picker.attach(text);
text.oninput = offerCommands;
file.onchange = () => (draw(), text.focus());
byId("attach").onclick = () => file.click();
byId("cancel").onclick = () => (reset(), text.focus());
form.onkeydown = (event) => {
  if (event.key === "Escape") byId("cancel").onclick();
  else if (event.key === "Enter" && event.target.matches("select")) {
    event.preventDefault();
    form.requestSubmit();
  } else if (event.key === "ArrowUp" && !event.altKey && event.target === text && !text.value) {
    const last = session.view.messages.findLast((message) => message.own);
    if (last) startEditing(last);
    event.preventDefault();
  }
};

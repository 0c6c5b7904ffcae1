// Where the player writes: a message, an edit, or a slash command.

import { fillIn, fitting, split } from "./commands.js";
import { byId, make } from "./dom.js";
import { openForm } from "./form.js";
import { fields, restore, upload, values } from "./options.js";
import * as picker from "./picker.js";
import { DMS, act, notify, place, session } from "./session.js";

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

// Puts a command in the composer, with what was typed after its name. It sends nothing.
function choose(chosen, typed = "") {
  command = chosen;
  text.value = "";
  draw();
  const complaint = fillIn(chosen, typed);
  notify(complaint);
  const inputs = [...form.querySelectorAll("[data-option]")];
  (inputs.find((input) => !input.value) ?? inputs[0] ?? byId("send")).focus();
  return !complaint;
}

export function startCommand(name) {
  byId("pins").close();
  if (session.channel === DMS) return notify(`Go to a channel to use ${name}.`);
  const found = session.view.commands.find((each) => each.name === name);
  reset();
  if (found) return choose(found);
  text.value = `${name} `;
  text.focus();
  offerCommands();
}

function offerCommands() {
  const line = text.value.trimStart();
  if (editing || !line.startsWith("/")) return picker.close();
  const named = split(line);
  const offers = (named ? [named.command] : fitting(line)).map((it) => ({
    label: it.name,
    note: it.description,
    take: () => choose(it, named?.rest),
  }));
  picker.offer(text, offers);
}

// Sends "/check apple" as it was typed. Anything less than a whole name has to be chosen.
function readCommand(line) {
  const named = split(line);
  if (!named) {
    offerCommands();
    const hint = "Choose a command from the list, or type its whole name.";
    return notify(fitting(line).length ? hint : "There is no such command here. Type / to see them all.");
  }
  if (!named.command.options.length && named.rest) return notify(`${named.command.name} takes nothing after its name.`);
  const isWhole = choose(named.command, named.rest) && (named.rest || !named.command.options.length);
  if (isWhole && form.checkValidity()) send();
}

async function request() {
  if (command) return ["slash", { command: command.name, options: await values() }];
  if (editing) return ["edit", { message: editing.id, text: text.value }];
  return ["say", { text: text.value, file: file.files[0] && (await upload(file.files[0])) }];
}

async function send() {
  const [from, line, sent] = [place(), text.value, command];
  const [action, body] = await request();
  text.value = "";
  reset();
  text.focus();
  // One after another, or a quick player's messages could overtake each other.
  lastSent = lastSent.then(async () => {
    const done = await act(action, { ...body, ...from });
    if (done) return openForm(done.answer, from);
    if (text.value || command) return;
    [text.value, command] = [line, sent];
    draw();
    restore(body.options ?? {});
  });
}

form.onsubmit = (event) => {
  event.preventDefault();
  const line = text.value.trim();
  if (!command && !editing && line.startsWith("/")) readCommand(line);
  else if (command || line || file.files.length) send();
};

document.addEventListener("moved", reset);
picker.attach(text);
text.oninput = offerCommands;
file.onchange = () => (draw(), text.focus());
byId("attach").onclick = () => file.click();
byId("cancel").onclick = () => (reset(), text.focus());
form.onkeydown = (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // or holding it would choose and send
  else if (event.key === "Escape") byId("cancel").onclick();
  else if (event.key === "Enter" && event.target.matches("select")) {
    event.preventDefault();
    form.requestSubmit();
  } else if (event.key === "ArrowUp" && !event.altKey && event.target === text && !text.value) {
    const last = session.view.messages.findLast((message) => message.own);
    if (last) startEditing(last);
    event.preventDefault();
  }
};

// Reading a typed slash command: which one it is or could be, and what its options are.

import { byId } from "./dom.js";
import { session } from "./session.js";

// Gives { command, rest } if the line begins with a command's whole name.
export function split(line) {
  const words = line.trim().toLowerCase().split(/\s+/);
  const command = session.view.commands.find(({ name }) => name.split(" ").every((it, at) => it === words[at]));
  if (!command) return null;
  const name = new RegExp(`^(\\s*\\S+){${command.name.split(" ").length}}`);
  return { command, rest: line.replace(name, "").trim() };
}

// The commands that this player may use and that have a word beginning with each typed one.
export function fitting(line) {
  const words = (text) => text.toLowerCase().split(/[-/_\s]+/).filter(Boolean);
  const fits = ({ name }) => words(line).every((typed) => words(name).some((word) => word.startsWith(typed)));
  const order = ({ name, rank }) => (rank === 0 ? 0 : name.startsWith(line.toLowerCase()) ? 1 : 2);
  return session.view.commands.filter((it) => !it.hidden && fits(it)).sort((one, other) => order(one) - order(other));
}

// Fills the command's fields from "apple 3" or "word:apple". Gives a complaint if something didn't fit.
export function fillIn(command, typed) {
  const inputs = [...byId("command").querySelectorAll("[data-option]:not([type=file])")];
  const names = inputs.map((input) => input.dataset.option);
  const [inOrder, ...byName] = names.length ? typed.split(new RegExp(`(?:^|\\s)(${names.join("|")}):`)) : [typed];
  const given = new Map();
  for (let at = 0; at < byName.length; at += 2) given.set(byName[at], byName[at + 1].trim());
  const words = inOrder.split(/\s+/).filter(Boolean);
  const open = names.filter((name) => !given.has(name));
  for (const name of open) given.set(name, words.splice(0, name === open.at(-1) ? Infinity : 1).join(" "));

  const complaints = words.length ? [`${command.name} has no place for “${words.join(" ")}”.`] : [];
  const bare = (name) => name.toLowerCase().replace(/^[@#]/, "");
  for (const input of inputs) {
    const text = given.get(input.dataset.option);
    input.value = [...(input.options ?? [])].find(({ label }) => bare(label) === bare(text))?.value ?? text;
    const remedy = input.options ? "Choose from its list." : "It takes a number.";
    if (text && !input.value) complaints.push(`“${text}” doesn't suit ${input.dataset.option}. ${remedy}`);
  }
  return complaints.join(" ");
}

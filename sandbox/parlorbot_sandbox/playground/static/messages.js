// One message: its text, embeds, files, buttons, menus and reactions.

import { startEditing } from "./composer.js";
import { make } from "./dom.js";
import { inline, markdown } from "./markdown.js";
import { act } from "./session.js";

const BUTTON_STYLES = { 1: "primary", 2: "plain", 3: "success", 4: "danger" };
const PICTURE = /\.(png|jpe?g|gif)$/i;

export function avatar(name) {
  return make("span", { className: `avatar ${name.toLowerCase()}`, ariaHidden: "true" }, name[0]);
}

export function messageNode(message) {
  const inEmbeds = message.embeds.map((embed) => embed.image?.url.replace("attachment://", ""));
  const files = Object.entries(message.files).filter(([name]) => !inEmbeds.includes(name));
  const traits = ["private", "pingsYou", "bot"].filter((trait) => message[trait]);
  return make(
    "article",
    { className: traits.join(" ") },
    message.context && make("div", { className: "context" }, message.context),
    message.bot ? make("img", { className: "avatar", src: "icon.svg", alt: "" }) : avatar(message.author),
    make(
      "div",
      { className: "body" },
      heading(message),
      make("div", { className: "content" }, markdown(message.content)),
      message.embeds.map((embed) => embedNode(embed, message.files)),
      files.map(([name, address]) => fileNode(name, address)),
      message.uploads.map((name) => make("div", { className: "file" }, `📎 ${name}`)),
      message.rows.map((row) => make("div", { className: "row" }, row.map((c) => control(message, c)))),
      message.reactions.map((emoji) => make("span", { className: "reaction" }, inline(emoji))),
      message.private && make("div", { className: "subtext" }, "Only you can see this."),
    ),
  );
}

function heading(message) {
  const sent = new Date(message.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const notes = [sent, message.edited && "edited", message.pinned && "📌 pinned"];
  const remove = () => act("delete", { message: message.id });
  return make(
    "div",
    { className: "heading" },
    make("strong", {}, message.author),
    message.bot && make("span", { className: "tag" }, "APP"),
    make("span", { className: "subtext" }, notes.filter(Boolean).join(" · ")),
    message.own && [
      make("button", { className: "quiet", onclick: () => startEditing(message) }, "Edit"),
      make("button", { className: "quiet", onclick: remove }, "Delete"),
    ],
  );
}

function embedNode(embed, files) {
  const image = embed.image?.url.replace("attachment://", "");
  const node = make(
    "div",
    { className: "embed" },
    embed.title && make("div", { className: "h3" }, inline(embed.title)),
    embed.description && make("div", {}, markdown(embed.description)),
    (embed.fields ?? []).map((field) =>
      make("div", {}, make("strong", {}, inline(field.name.replace("\u200b", ""))), markdown(field.value)),
    ),
    image in files && fileNode(image, files[image]),
    embed.footer && make("div", { className: "subtext" }, embed.footer.text),
  );
  if ("color" in embed) node.style.borderColor = `#${embed.color.toString(16).padStart(6, "0")}`;
  return node;
}

function fileNode(name, address) {
  if (PICTURE.test(name)) return make("img", { className: "picture", src: address, alt: name });
  return make("a", { className: "file", href: address, download: name }, `📎 ${name}`);
}

function control(message, it) {
  const use = (values) => act("click", { message: message.id, id: it.custom_id, values });
  if (it.options) return menu(it, use);
  return make("button", { className: BUTTON_STYLES[it.style], onclick: () => use([]) }, it.label);
}

// Not a <select>, which would send each option that the arrow keys pass over.
function menu(it, use) {
  const node = make("details", { className: "menu" }, make("summary", {}, it.placeholder));
  const choose = (values) => {
    node.open = false;
    node.firstChild.focus();
    use(values);
  };
  const single = it.min_values === 1 && it.max_values === 1;
  const options = single
    ? it.options.map(({ label, value }) => make("button", { onclick: () => choose([value]) }, label))
    : tickBoxes(it, choose);
  node.append(make("div", {}, options));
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
  return [...boxes.map((box, index) => make("label", {}, box, it.options[index].label)), done];
}

// One message: its text, embeds, files, controls and reactions.

import { startEditing } from "./composer.js";
import { control } from "./controls.js";
import { make } from "./dom.js";
import { inline, markdown } from "./markdown.js";
import { act } from "./session.js";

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

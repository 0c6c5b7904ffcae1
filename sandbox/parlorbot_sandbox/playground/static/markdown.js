// Discord's dialect of markdown, as nodes. Links stay text, so nothing leads off the page.

import { startCommand } from "./composer.js";
import { make } from "./dom.js";
import { go, now, session } from "./session.js";

const wrap = (tag, className = "") => (found) => make(tag, { className }, inline(found[1]));

// What lies between two marks: an escaped mark doesn't close it.
const between = (mark, after = "") => new RegExp(`${mark}((?:\\\\.|[^\\\\])+?)${mark}${after}`, "sy");

const INLINE = [
  [/\\([^\w\s]|_)/y, (found) => found[1]],
  [/(``?)(.+?)\1/sy, (found) => make("code", {}, found[2])],
  [/<[@#][!&]?\d+>/y, (found) => mention(found[0])],
  [/<(\/[-\p{L}\p{N}_ ]+):\d+>/uy, (found) => link(found[1], () => startCommand(found[1]))],
  [/<t:(-?\d{1,11})(?::([tTdDfFR]))?>/y, (found) => time(Number(found[1]), found[2])],
  [/<(https?:\/\/[^\s<>]+)>/y, (found) => found[1]],
  [/<a?(:\w+:)\d+>/y, (found) => found[1]],
  [between("\\*\\*", "(?!\\*)"), wrap("strong")],
  [between("__", "(?!_)"), wrap("u")],
  [/\*(?!\s)((?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrap("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrap("em")],
  [between("~~"), wrap("s")],
  [between("\\|\\|"), (found) => spoiler(found[1])],
];

const LINES = [
  [/^-# (.*)/, wrap("div", "subtext")],
  [/^(#{1,3}) (.*)/, (found) => make("div", { className: `h${found[1].length}` }, inline(found[2]))],
  [/^> ?(.*)/, wrap("blockquote")],
  [/^ *[-*] (.*)/, wrap("div", "bullet")],
];

export function markdown(text) {
  return text.split(/```(?:\w*\n)?(.+?)```\n?/s).flatMap((piece, index) => {
    return index % 2 ? make("pre", {}, piece) : blocks(piece);
  });
}

function blocks(text) {
  const nodes = [];
  let paragraph = [];
  const endParagraph = () => {
    if (paragraph.length) nodes.push(make("div", {}, inline(`${paragraph.join("\n")}\n`)));
    paragraph = [];
  };
  for (const line of text ? text.split("\n") : []) {
    const rule = LINES.find(([pattern]) => pattern.test(line));
    if (rule) {
      endParagraph();
      nodes.push(rule[1](line.match(rule[0])));
    } else paragraph.push(line);
  }
  endParagraph();
  return nodes;
}

export function inline(text) {
  const nodes = [""];
  for (let at = 0; at < text.length; ) {
    const [node, length] = firstMatch(text, at) ?? [text[at], 1];
    if (typeof node === "string") nodes[nodes.length - 1] += node;
    else nodes.push(node, "");
    at += length;
  }
  return nodes;
}

function firstMatch(text, at) {
  for (const [pattern, build] of INLINE) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) return [build(found), found[0].length];
  }
  return null;
}

function mention(code) {
  const name = session.view.names[code.replace("!", "")] ?? `${code[1]}unknown`;
  const channel = session.view.channels.find(({ id }) => code === `<#${id}>`);
  return channel ? link(name, () => go({ channel: channel.key })) : make("span", { className: "mention" }, name);
}

function link(text, onclick) {
  return make("button", { className: "link", onclick }, make("span", { className: "mention" }, text));
}

function spoiler(text) {
  return make("span", { className: "spoiler", tabIndex: 0 }, make("span", {}, inline(text)));
}

function time(seconds, style = "f") {
  const date = new Date(seconds * 1000);
  const node = make("time", { dateTime: date.toISOString() });
  if (style === "R") {
    node.className = "relative";
    refreshTime(node);
  } else {
    const dateStyle = "tT".includes(style) ? undefined : "medium";
    const timeStyle = "dD".includes(style) ? undefined : "short";
    node.textContent = date.toLocaleString([], { dateStyle, timeStyle });
  }
  return node;
}

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

export function refreshTime(node) {
  const left = Date.parse(node.dateTime) / 1000 - now();
  const [unit, size] = UNITS.find(([, each]) => Math.abs(left) >= each) ?? UNITS.at(-1);
  node.textContent = new Intl.RelativeTimeFormat("en").format(Math.round(left / size), unit);
}

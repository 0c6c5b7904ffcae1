// The frame around the messages: players, pins, notes for authors, time and the bot's state.

import { drawChannels } from "./channels.js";
import * as composer from "./composer.js";
import { byId, focusComposer, make, show } from "./dom.js";
import { inline, refreshTime } from "./markdown.js";
import { avatar, messageNode } from "./messages.js";
import { keepingPlace } from "./scrolling.js";
import { DMS, act, follow, go, session } from "./session.js";

const STATUS = { online: "Bot online", busy: "Working…", offline: "Bot offline" };
const log = byId("messages");

function draw(view) {
  const here = view.channels.find(({ key }) => key === session.channel);
  drawChannels(view, here);
  drawPeople(view);
  drawNotes(view);
  document.body.classList.toggle("in-dms", here.key === DMS);
  byId("channel-name").textContent = here.key === DMS || here.thread ? here.name : `# ${here.name}`;
  show(byId("topic"), [here.topic], (topic) => make("span", {}, here.thread ? topic : inline(topic)));
  byId("show-pins").textContent = `📌 Pins (${view.pins.length})`;
  byId("status").textContent = STATUS[view.status];
  byId("status").className = view.status;
  // A message is built again only when it changes, and what a channel's mention says can change too.
  const named = (message) => ({ ...message, names: JSON.stringify(message).match(/<#\d+>/g)?.map((it) => view.names[it]) });
  show(byId("pinned"), view.pins.map(named), messageNode);
  keepingPlace(view, () => show(log, view.messages.map(named), messageNode));
  Object.assign(log.dataset, { place: `${session.person} ${here.name}`, server: session.server, key: here.key });
}

function drawNotes(view) {
  for (const [id, kind, lead] of [["problems", "problem", ""], ["advice", "advice", "Advice for "]]) {
    show(byId(id), view.notes.filter((note) => note.kind === kind), ({ text }) => {
      const dismiss = make("button", { ariaLabel: "Dismiss", onclick: () => act("dismiss", { text }) }, "✕");
      const pieces = text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
      return make("li", {}, make("span", {}, lead, pieces), dismiss);
    });
  }
}

function drawPeople(view) {
  const items = view.people.map(({ name, owner }) => ({ name, owner }));
  show(byId("people"), items, ({ name, owner }) => {
    const onchange = () => go({ person: name });
    const radio = make("input", { type: "radio", name: "person", value: name, ariaLabel: name, onchange });
    const label = make("label", {}, radio, avatar(name), make("span", {}, name), owner && make("small", {}, "owner"));
    label.onpointerup = (event) => setTimeout(focusComposer, 0, event);
    return label;
  });
  for (const radio of byId("people").querySelectorAll("input")) radio.checked = radio.value === session.person;
  byId("dms-open").checked = view.people.find(({ name }) => name === session.person).dmsOpen;
}

byId("show-pins").onclick = () => byId("pins").showModal();
byId("restart").onclick = () => act("restart");
byId("dms-open").onchange = (event) => act("allow_dms", { open: event.target.checked });
for (const button of document.querySelectorAll("[data-skip]")) {
  button.onclick = (event) => {
    act("skip", { seconds: Number(button.dataset.skip) });
    focusComposer(event);
  };
}

document.onkeydown = (event) => {
  if (!event.altKey || event.ctrlKey || !session.view || byId("form").open) return;
  const { people, channels } = session.view;
  const person = people[event.code.match(/^Digit(\d)$/)?.[1] - 1];
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const index = channels.findIndex(({ key }) => key === session.channel);
  if (person) go({ person: person.name });
  else if (step) go({ channel: channels.at((index + step) % channels.length).key });
  else return;
  event.preventDefault();
  byId("text").focus();
};

setInterval(() => document.querySelectorAll("time.relative").forEach(refreshTime), 500);
composer.reset();
follow(draw);

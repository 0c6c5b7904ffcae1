// The frame around the messages: channels, players, pins, time and the bot's state.

import * as composer from "./composer.js";
import { byId, make, show } from "./dom.js";
import { inline, refreshTime } from "./markdown.js";
import { avatar, messageNode } from "./messages.js";
import { DMS, act, follow, go, session } from "./session.js";

const STATUS = { online: "Bot online", busy: "Working…", offline: "Bot offline" };
const log = byId("messages");
const seen = new Map();
let drawnPlace = "";
let followsNewest = true;

function move(place) {
  go(place);
  composer.reset();
}

function draw(view) {
  const here = view.channels.find(({ name }) => name === session.channel);
  if (!here) return move({ channel: "general" });
  drawChannels(view, here);
  drawPeople(view);
  byId("channel-name").textContent = here.name === DMS ? DMS : `# ${here.name}`;
  byId("topic").replaceChildren(...inline(here.topic));
  byId("show-pins").textContent = `📌 Pins (${view.pins.length})`;
  byId("status").textContent = STATUS[view.status];
  byId("status").className = view.status;
  show(byId("problems"), view.problems, (problem) => make("li", {}, problem));
  show(byId("pinned"), view.pins, messageNode);
  show(log, view.messages, messageNode);

  const place = `${session.person} ${session.channel}`;
  if (place !== drawnPlace || view.messages.at(-1)?.own) followsNewest = true;
  if (place !== drawnPlace) keepChannelInView();
  log.dataset.place = drawnPlace = place;
  keepNewestInView();
}

function drawChannels(view, here) {
  const key = ({ name }) => `${session.person} ${name}`;
  seen.set(key(here), here.count);
  const items = view.channels.map((channel) => ({
    name: channel.name,
    current: channel === here,
    unread: Math.max(0, channel.count - (seen.get(key(channel)) ?? 0)),
  }));
  show(byId("channels"), items, ({ name, current, unread }) => {
    const onclick = (event) => {
      move({ channel: name });
      if (event.detail) byId("text").focus();
    };
    return make(
      "button",
      { onclick, ariaCurrent: String(current), className: unread ? "unread" : "" },
      make("span", { className: "sigil", ariaHidden: "true" }, name === DMS ? "@" : "#"),
      name,
      name === DMS && unread && make("span", { className: "badge" }, String(unread)),
    );
  });
}

function drawPeople(view) {
  const items = view.people.map(({ name, owner }) => ({ name, owner }));
  show(byId("people"), items, ({ name, owner }) => {
    const onchange = () => move({ person: name });
    const radio = make("input", { type: "radio", name: "person", value: name, ariaLabel: name, onchange });
    const label = make("label", {}, radio, avatar(name), make("span", {}, owner ? `${name} (owner)` : name));
    label.onpointerup = () => setTimeout(() => byId("text").focus());
    return label;
  });
  for (const radio of byId("people").querySelectorAll("input")) radio.checked = radio.value === session.person;
  byId("dms-open").checked = view.people.find(({ name }) => name === session.person).dmsOpen;
}

function keepChannelInView() {
  document.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function keepNewestInView() {
  if (followsNewest) log.scrollTop = log.scrollHeight;
}

log.onscroll = () => (followsNewest = log.scrollHeight - log.scrollTop - log.clientHeight < 60);
log.addEventListener("load", keepNewestInView, true);
new ResizeObserver(keepNewestInView).observe(log);
new ResizeObserver(keepChannelInView).observe(byId("channels"));
byId("show-pins").onclick = () => byId("pins").showModal();
byId("restart").onclick = () => act("restart");
byId("dms-open").onchange = (event) => act("allow_dms", { open: event.target.checked });
for (const button of document.querySelectorAll("[data-skip]")) {
  button.onclick = (event) => {
    act("skip", { seconds: Number(button.dataset.skip) });
    if (event.pointerType === "mouse") byId("text").focus();
  };
}

document.onkeydown = (event) => {
  if (!event.altKey || event.ctrlKey || !session.view) return;
  const { people, channels } = session.view;
  const person = people[event.code.match(/^Digit(\d)$/)?.[1] - 1];
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const index = channels.findIndex(({ name }) => name === session.channel);
  if (person) move({ person: person.name });
  else if (step) move({ channel: channels.at((index + step) % channels.length).name });
  else return;
  event.preventDefault();
  byId("text").focus();
};

setInterval(() => document.querySelectorAll("time.relative").forEach(refreshTime), 500);
composer.reset();
follow(draw);

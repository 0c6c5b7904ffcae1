// The server switcher, and the list of channels, threads and DMs.

import { byId, focusComposer, make, show } from "./dom.js";
import { DMS, go, session } from "./session.js";

const seen = new Map();
let drawnId = "";

export function drawChannels(view, here) {
  show(byId("server"), view.servers, (name) => make("option", {}, name));
  byId("server").value = session.server;
  const reader = ({ id }) => `${session.person} ${id}`;
  seen.set(reader(here), here.count);
  const items = view.channels.map(({ count, topic, ...channel }) => ({
    ...channel,
    current: channel.id === here.id,
    unread: Math.max(0, count - (seen.get(reader(channel)) ?? 0)),
  }));
  show(byId("channels"), items, channelNode);
  if (here.id !== drawnId) keepChannelInView();
  drawnId = here.id;
}

function channelNode({ key, name, current, unread, thread, archived, private: secret }) {
  const onclick = (event) => {
    go({ channel: key });
    focusComposer(event);
  };
  const className = [unread && "unread", thread && "thread"].filter(Boolean).join(" ");
  const sigil = key === DMS ? "@" : secret ? "🔒" : thread ? "↳" : "#";
  const node = make(
    "button",
    { onclick, className, ariaCurrent: String(current), title: secret ? "A private thread" : "" },
    make("span", { className: "sigil", ariaHidden: "true" }, sigil),
    make("span", { className: "name" }, name),
    archived && make("small", {}, "archived"),
    key === DMS && unread && make("span", { className: "badge" }, String(unread)),
  );
  Object.assign(node.dataset, { name, key });
  return node;
}

function keepChannelInView() {
  document.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

new ResizeObserver(keepChannelInView).observe(byId("channels"));
byId("server").onchange = (event) => go({ server: event.target.value });

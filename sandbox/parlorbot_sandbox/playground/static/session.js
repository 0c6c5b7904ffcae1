// Who is playing, where, and what they can see. The server decides the last.

import { byId } from "./dom.js";

export const DMS = "Direct messages";
const OWNER = "Olive";

const remembered = new URLSearchParams(location.hash.slice(1));
export const session = {
  person: remembered.get("person") ?? OWNER,
  channel: remembered.get("channel") ?? "general",
  view: null,
};

let clockAhead = 0;
let waiting = new AbortController();

export const now = () => Date.now() / 1000 + clockAhead;

export function notify(text) {
  byId("notice").textContent = text;
}

export function go(place) {
  Object.assign(session, place);
  history.replaceState(null, "", `#${where()}`);
  notify("");
  waiting.abort();
}

// Gives { answer }, or shows why it failed and gives null.
export async function act(action, body = {}) {
  notify("");
  try {
    const response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ person: session.person, channel: session.channel, ...body }),
    });
    if (response.ok) return { answer: await response.json() };
    notify(await response.text());
  } catch {
    notify(GONE);
  }
  return null;
}

const GONE = "The playground has stopped. Start it again with parlorbot demo.";
const where = () => new URLSearchParams({ person: session.person, channel: session.channel });

export async function follow(draw) {
  let version = "";
  for (;;) {
    waiting = new AbortController();
    try {
      const response = await fetch(`api/view?${where()}&version=${version}`, waiting);
      if (!response.ok) {
        go({ person: OWNER, channel: "general" });
        continue;
      }
      session.view = await response.json();
    } catch (error) {
      version = "";
      if (error.name !== "AbortError") {
        notify(GONE);
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
      continue;
    }
    if (byId("notice").textContent === GONE) notify("");
    version = session.view.version;
    clockAhead = session.view.now - Date.now() / 1000;
    draw(session.view);
  }
}

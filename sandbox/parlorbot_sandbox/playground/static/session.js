// Who is playing, where, and what they can see. The server decides the last.

import { byId } from "./dom.js";

export const DMS = "Direct messages";
const OWNER = "Olive";

const remembered = new URLSearchParams(location.hash.slice(1));
export const session = {
  person: remembered.get("person") ?? OWNER,
  server: remembered.get("server") ?? "",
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
  remember(place);
  notify("");
  waiting.abort();
  document.dispatchEvent(new Event("moved"));
}

function remember(place) {
  Object.assign(session, place);
  history.replaceState(null, "", `#${where()}`);
}

// Gives { answer }, or shows why it failed and gives null.
export async function act(action, body = {}, complain = notify) {
  complain("");
  try {
    const response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...place(), ...body }),
    });
    if (response.ok) return { answer: await response.json() };
    complain(await response.text());
  } catch {
    complain(GONE);
  }
  return null;
}

const GONE = "The playground has stopped. Start it again with parlorbot demo.";
export const place = () => ({ person: session.person, server: session.server, channel: session.channel });
const where = () => new URLSearchParams(place());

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
      const view = await response.json();
      waiting.signal.throwIfAborted();
      session.view = view;
    } catch (error) {
      version = "";
      if (error.name !== "AbortError") {
        notify(GONE);
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
      continue;
    }
    if (byId("notice").textContent === GONE) notify("");
    remember(session.view.place); // it differs if this person can't be where they asked to be
    version = session.view.version;
    clockAhead = session.view.now - Date.now() / 1000;
    draw(session.view);
  }
}

// The messages follow the newest one, unless the player has scrolled up to read.

import { byId } from "./dom.js";
import { place } from "./session.js";

const log = byId("messages");
let drawnPlace = "";
let newestId = 0n;
let followsNewest = true;
let lastTop = 0;

// Calls `redraw`. Only arriving somewhere, or a new message by or for the player, ends their reading.
export function keepingPlace(view, redraw) {
  noteScroll();
  const here = JSON.stringify(place());
  const fresh = view.messages.filter(({ id }) => BigInt(id) > newestId);
  if (here !== drawnPlace || fresh.some(({ own, forYou }) => own || forYou)) followsNewest = true;
  [drawnPlace, newestId] = [here, BigInt(view.messages.at(-1)?.id ?? 0)];
  redraw();
  keepNewestInView();
}

function keepNewestInView() {
  if (followsNewest) log.scrollTop = log.scrollHeight;
  lastTop = log.scrollTop;
}

function noteScroll() {
  if (log.scrollHeight - log.scrollTop - log.clientHeight < 4) followsNewest = true;
  else if (log.scrollTop < lastTop) followsNewest = false;
  lastTop = log.scrollTop;
}

log.onscroll = noteScroll;
log.addEventListener("load", keepNewestInView, true);
new ResizeObserver(keepNewestInView).observe(log);

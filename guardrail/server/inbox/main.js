// Signing in, the three views, and the keyboard.

import { token } from "./api.js";
import * as audit from "./audit.js";
import { byId } from "./dom.js";
import * as trends from "./trends.js";
import * as waiting from "./waiting.js";

const VIEWS = { waiting: () => {}, audit: audit.load, trends: trends.load };
const POLL_MS = 1000;
let view = null;
let polling;

function show(name) {
  view = name;
  for (const other of Object.keys(VIEWS)) byId(other).hidden = other !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  byId("sign-in").hidden = Boolean(name);
  document.querySelector("nav").hidden = byId("sign-out").hidden = !name;
  name ? VIEWS[name]() : byId("token").focus();
}

async function poll() {
  try {
    byId("reviewer").textContent = `${await waiting.refresh()} ·`;
    byId("offline").hidden = true;
  } catch (error) {
    if (error.status === 401 || error.status === 403) {
      token.clear();
      byId("sign-in-problem").textContent = error.message;
      return show(null);
    }
    const cause = error.status ? error.message : "The server cannot be reached.";
    Object.assign(byId("offline"), { textContent: `${cause} This list may be out of date.`, hidden: false });
  }
  clearTimeout(polling);
  polling = setTimeout(poll, POLL_MS);
}

async function route() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (asked.has("token")) {
    token.set(asked.get("token"));
    history.replaceState(null, "", location.pathname);
  }
  if (!token.get()) return show(null);
  show(Object.keys(VIEWS).find((name) => asked.has(name)) ?? "waiting");
  await poll();
  // A link to a call that no longer waits leads to its record.
  if (view && asked.has("call") && !waiting.reveal(asked.get("call"))) {
    byId("filters").elements.search.value = asked.get("call");
    location.hash = "audit";
  }
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  token.set(byId("token").value);
  event.target.reset();
  route();
};
byId("sign-out").onclick = () => (token.clear(), location.reload());

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select") && event.key !== "Escape";
  // A key that is held down must not approve one call after another.
  if (!view || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    history.pushState(null, "", "#audit");
    show("audit");
    byId("filters").elements.search.focus();
  } else if (view === "waiting" && waiting.press(event.key)) {
    event.preventDefault();
  }
});

addEventListener("hashchange", route);
setInterval(waiting.tick, 250);
route();

// Signs the reviewer in and out, and shows the page that the address names.

import { request } from "./api.js";
import { box, byId, el, fill } from "./dom.js";
import { onShortcut } from "./keys.js";
import { PAGES } from "./pages.js";
import { go, here, link, onRoute } from "./route.js";
import { startSession } from "./session.js";
import { saved, signInForm } from "./sign-in.js";

const RETRY_MS = 1000;
const REVOKED = "Your token is no longer valid.";
let session = null;
let pages = [];
let current = null;
let turn = 0; // Of signing in or out. An earlier turn that is still waiting for the server gives up.

// Everything that the server sent lives in the pages and the session, so it goes with them.
function leave(instead) {
  turn++;
  session?.end();
  [session, pages, current] = [null, [], null];
  document.title = "Inbox";
  byId("sign-out").hidden = true;
  fill(byId("pages"));
  byId("main").replaceChildren(instead);
  instead.querySelector("input")?.focus();
}

function signOut(cause) {
  saved.clear();
  leave(signInForm(cause, enter));
}

// A token is saved only once the server has taken it.
async function enter(token) {
  const began = turn;
  const who = await request(token, "requests");
  if (began !== turn) return;
  saved.set(token);
  if (token === session?.token) return;
  leave(box("page"));
  // Another tab may have saved a newer token by the time that this one is refused.
  session = startSession(token, who, () => (saved.get() === token ? signOut(REVOKED) : resume()));
  pages = PAGES.map(({ name, title, make }) => {
    const page = make(session);
    return { ...page, name, tab: el("a", { href: link(name) }, title, page.badge) };
  });
  fill(byId("pages"), pages.map((page) => page.tab));
  byId("sign-out").hidden = false;
  route();
}

// Tries the token of a link, and then the saved one. A server that cannot be reached says nothing about either.
async function resume(linked) {
  const began = ++turn;
  const token = linked ?? saved.get();
  if (!token) return signOut();
  try {
    await enter(token);
  } catch (error) {
    if (began !== turn) return;
    if (error.status !== 401 && error.status !== 403) {
      if (!session) fill(byId("main"), box("empty", el("h1", {}, error.message), el("p", {}, "Trying again…")));
      setTimeout(() => began === turn && resume(linked), RETRY_MS);
    } else if (linked && saved.get()) {
      await resume();
      session?.toast(`That sign-in link is no longer valid. You are still signed in as ${session.reviewer}.`);
    } else {
      signOut(linked ? "That sign-in link is no longer valid." : REVOKED);
    }
  }
}

function route() {
  const { page, params: { token, ...params } } = here();
  if (token !== undefined) history.replaceState(null, "", link(page, params));
  if (token || !turn) resume(token || undefined);
  if (!session) return;
  const next = pages.find((one) => one.name === page) ?? pages[0];
  if (next !== current) {
    current?.hide?.();
    current = next;
    for (const one of pages) one.tab.ariaCurrent = one === current ? "page" : null;
    byId("main").replaceChildren(current.node);
  }
  current.show(params);
}

function press(key) {
  if (key !== "/" || !current) return current?.press?.(key);
  if (current.name !== "audit") go("audit");
  current.node.querySelector("[type=search]").focus();
  return true;
}

byId("sign-out").onclick = () => {
  history.replaceState(null, "", location.pathname); // It may hold what was searched for.
  signOut();
};
// Another tab has signed in or out.
addEventListener("storage", () => saved.get() !== (session?.token ?? null) && resume());
onShortcut(press, () => current?.press && session.toast("That looks like typing, so shortcuts are off until you pause."));
onRoute(route);
route();

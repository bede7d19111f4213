// One reviewer's stay, from signing in to signing out. Pages reach the server and the frame only through it.

import { request } from "./api.js";
import { byId, el, fill, shown } from "./dom.js";

const TOAST_MS = 6000;

// `who` has the reviewer's name and groups. `refused` is called when the server no longer takes the token.
export function startSession(token, who, refused) {
  const banners = new Map();
  const failing = new Map();
  let over = false;
  let fading;

  // As `request`. Once the session is over it never settles, so a late reply cannot draw anything.
  function api(path, body, method) {
    return new Promise((resolve, reject) => request(token, path, body, method).then(
      (reply) => over || resolve(reply),
      (error) => over || (error.status === 401 ? refused() : reject(error))));
  }

  // A notice above every page. It stays until it is set again, and goes when it is set to nothing.
  function banner(name, ...content) {
    if (!banners.has(name)) banners.set(name, byId("banners").appendChild(el("p", { className: name })));
    fill(banners.get(name), content);
  }

  function toast(...content) {
    byId("toast").replaceChildren();
    fill(byId("toast"), content);
    clearTimeout(fading);
    fading = setTimeout(() => fill(byId("toast")), TOAST_MS);
  }

  // Runs `job` again and again, with a pause between runs. While it fails, a banner says so.
  async function poll(job, pauseMs) {
    while (!over) {
      try {
        await job();
        failing.delete(job);
      } catch (error) {
        failing.set(job, error.message);
      }
      const [cause] = failing.values();
      banner("offline", cause && `${cause} What you see may be out of date. Trying again…`);
      await new Promise((wake) => setTimeout(wake, failing.has(job) ? Math.min(pauseMs, 1000) : pauseMs));
    }
  }

  function end() {
    over = true;
    for (const id of ["banners", "toast", "reviewer"]) fill(byId(id));
  }

  fill(byId("reviewer"), shown(who.reviewer), who.groups.length > 0 && shown(` (${who.groups.join(", ")})`));
  return { reviewer: who.reviewer, token, api, banner, toast, poll, end };
}

// The list of calls, and the one call that is open. Only the address opens a call, and only the reviewer changes that.

import { box, button, counted, el, fill, span } from "./dom.js";
import { shortcutSwitch } from "./keys.js";
import { callList } from "./list.js";
import { openCall } from "./open-call.js";
import { liveQueue } from "./queue.js";
import { go } from "./route.js";

const LINGER_MS = 120_000;
const KEYS = [["j", "next call"], ["k", "previous call"], ["a", "approve"], ["e", "edit"], ["r", "reject"], ["Esc", "cancel"], ["/", "search the log"]];

export function waitingPage(session) {
  const views = new Map(); // A call that was opened keeps its view, and so its typing.
  const queue = liveQueue(session, draw);
  const list = callList(queue, (id) => views.get(id)?.flag());
  const [badge, heading, note, pane] = [span("count"), el("h2"), box("list-note muted"), box("pane")];
  const clear = button("quiet", () => (dropEnded(() => true), draw()), "Clear finished");
  const lead = el("h2");
  const begin = button("primary", () => move(1), "Open the oldest");
  const nothingOpen = box("empty", lead, el("p", {}, "Calls appear in the list as they arrive. None opens until you open it."), begin,
    el("ul", { className: "keys" }, KEYS.map(([key, does]) => el("li", {}, el("kbd", {}, key), ` ${does}`))));
  const node = box("inbox", el("h1", { className: "unseen" }, "Waiting calls"),
    el("section", { className: "list", ariaLabel: "Calls" }, box("list-head", heading, clear), list.node, note, shortcutSwitch()), pane);
  let openId = null;

  const mine = (row) => row.answers.some((answer) => answer.counts && answer.by === session.reviewer);

  // The nearest call in that direction that waits, and that this reviewer has not answered. It goes round the ends.
  function neighbour(by) {
    const rows = by > 0 ? queue.all() : queue.all().reverse();
    const at = rows.findIndex((row) => row.id === openId);
    return [...rows.slice(at + 1), ...rows.slice(0, Math.max(0, at))].find((row) => row.state === "waiting" && !mine(row));
  }

  function move(by) {
    const next = neighbour(by);
    if (next) go("waiting", { call: next.id });
    else session.toast("No other call is waiting for you.");
  }

  // Whoever approved a call must hear if that is withdrawn, so it stays until it has run.
  const finished = (row) => row.endedAt && row.id !== openId && !(row.state === "approved" && mine(row));

  function dropEnded(chosen) {
    for (const row of queue.all().filter((one) => finished(one) && chosen(one))) {
      queue.drop(row.id);
      views.delete(row.id);
    }
  }

  function draw() {
    // Rows do not move under the pointer.
    if (!list.node.matches(":hover")) dropEnded((row) => performance.now() - row.endedAt > LINGER_MS && !views.get(row.id)?.flag());
    for (const view of views.values()) view.draw();
    list.draw(openId);
    const total = queue.total();
    const unlisted = total - queue.all().filter((row) => !row.endedAt).length;
    document.title = total ? `(${total}) Inbox` : "Inbox";
    fill(badge, total > 0 && total.toLocaleString());
    fill(heading, total === null ? "Loading…" : total ? `${total.toLocaleString()} waiting` : "Nothing is waiting");
    fill(lead, total ? `${counted(total, "call")} to review` : total === 0 && "All clear");
    fill(note, unlisted > 0 && total > 100 && `${unlisted.toLocaleString()} more are waiting behind these.`);
    lead.hidden = total === null;
    begin.hidden = !total;
    clear.hidden = !queue.all().some(finished);
  }

  function show({ call = null }) {
    const left = openId;
    if (call && call === left) return;
    openId = call;
    if (call && !views.has(call)) views.set(call, openCall(call, session, queue, () => move(1)));
    node.classList.toggle("has-open", Boolean(call));
    pane.replaceChildren(views.get(call)?.node ?? nothingOpen);
    views.get(call)?.opened();
    draw();
    if (call) list.linkTo(call)?.scrollIntoView({ block: "nearest" });
    else list.linkTo(left)?.focus();
  }

  function press(key) {
    if (key !== "j" && key !== "k") return views.get(openId)?.press(key);
    move(key === "j" ? 1 : -1);
    return true;
  }

  session.poll(draw, 1000); // For the clocks, which go on while the server is away.
  return { node, badge, show, press, hide: () => (openId = null) };
}

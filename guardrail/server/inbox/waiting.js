// The live list of waiting calls.

import { answerPanel } from "./answer.js";
import { facts, probabilities, reasons, steps } from "./call.js";
import { fieldList } from "./fields.js";
import { box, el, shown, span } from "./dom.js";

const STEADY_MS = 500;

export function waitingPage({ api, poll, toast }) {
  const [calls, more, badge] = [box(""), box("muted"), span("count")];
  const empty = box("empty", el("h1", {}, "Nothing is waiting"));
  const cards = new Map();
  const answered = new Set(); // A reply that was already on its way must not bring one back.
  let selected = null;
  let movedAt = 0;
  let skew = 0;

  function select(id) {
    selected = cards.has(id) ? id : null;
    for (const [key, card] of cards) card.node.classList.toggle("selected", key === selected);
    return selected;
  }

  function reveal(id) {
    if (select(id)) cards.get(id).node.focus();
    return selected;
  }

  // If someone else answered it, nothing takes its place: the next key press must not land on an unread call.
  function remove(id) {
    cards.get(id)?.node.remove();
    cards.delete(id);
    movedAt = performance.now();
    if (selected === id) select(null);
    empty.hidden = cards.size > 0;
  }

  function add(request) {
    const { id, decision } = request;
    const panel = answerPanel(request, {
      api,
      steady: () => performance.now() - movedAt > STEADY_MS,
      done(verb) {
        const ids = [...cards.keys()];
        answered.add(id);
        remove(id);
        reveal(ids[ids.indexOf(id) + 1] ?? ids[ids.indexOf(id) - 1]);
        toast(`${verb}.`);
      },
    });
    const clock = span("clock");
    const context = Object.keys(request.context).length > 0 && JSON.stringify(request.context);
    const node = el("article", { className: "card", tabIndex: -1 },
      box("title", el("h2", {}, shown(request.tool)), clock),
      facts([["From", request.requester], ["In", request.cwd], ["Run", request.run_id], ["Context", context]]),
      fieldList(request.fields),
      el("h3", {}, "Why you are asked"), reasons(decision), steps(decision), probabilities(decision.assessment),
      panel.node);
    node.addEventListener("focusin", () => select(id));
    cards.set(id, { node, clock, panel, expires: Date.parse(request.expires_at) });
    calls.append(node);
    if (cards.size === 1) {
      select(id);
      movedAt = performance.now();
    }
  }

  function timeLeft(ms) {
    const seconds = Math.max(0, Math.floor(ms / 1000));
    if (seconds >= 7200) return `${Math.floor(seconds / 3600)} h left`;
    return seconds ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left` : "expired";
  }

  function tick() {
    for (const { clock, expires } of cards.values()) {
      const left = expires - Date.now() - skew;
      clock.textContent = timeLeft(left);
      clock.classList.toggle("urgent", left < 60_000);
    }
  }

  async function refresh() {
    const reply = await api(`approvals?known=${[...cards.keys()].join(",")}`);
    skew = Date.parse(reply.now) - Date.now();
    const live = new Set(reply.requests.map((request) => request.id));
    for (const id of [...cards.keys()].filter((id) => !live.has(id))) {
      if (id === selected) toast("That call was answered, or has expired.");
      remove(id);
    }
    reply.requests.filter((request) => request.fields && !cards.has(request.id) && !answered.has(request.id)).forEach(add);
    empty.hidden = cards.size > 0;
    more.textContent = reply.total > live.size ? `${reply.total - live.size} more are waiting behind these.` : "";
    Object.assign(badge, { textContent: reply.total, hidden: !reply.total });
    document.title = reply.total ? `(${reply.total}) Inbox` : "Inbox";
    tick();
    return reply.reviewer;
  }

  function press(key) {
    const ids = [...cards.keys()];
    const panel = cards.get(selected)?.panel;
    const move = (by) => reveal(ids[Math.max(0, Math.min(ids.length - 1, ids.indexOf(selected) + by))]);
    const actions = { j: () => move(1), k: () => move(-1), a: panel?.approve, e: panel?.edit, r: panel?.reject, Escape: panel?.cancel };
    actions[key]?.();
    return key in actions;
  }

  poll(refresh, 1000);
  return { node: box("page", calls, empty, more), badge, press, show: ({ call }) => reveal(call ?? selected) };
}

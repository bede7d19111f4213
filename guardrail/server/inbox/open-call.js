// One call in full. Its name stays at the top and its buttons at the bottom, and only what is between them scrolls.

import { answerPanel } from "./answer.js";
import { facts, gist, probabilities, reasons, remedies, steps } from "./call.js";
import { box, counted, el, failure, fill, fold, prose, shown, span } from "./dom.js";
import { fieldChanges, fieldList, long } from "./fields.js";
import { link } from "./route.js";
import { answerList, needList, stateOf, statedNeeds } from "./standing.js";
import { exact } from "./time.js";

const RECENT = 3;

// The last few of a list, with the earlier ones folded above them.
function latest(items, count, noun, draw) {
  const earlier = items.slice(0, -count);
  return [earlier.length > 0 && fold(counted(earlier.length, `earlier ${noun}`), () => draw(earlier)), draw(items.slice(-count))];
}

function background({ said, before }) {
  const messages = (some) => some.map((text) => el("blockquote", {}, long(text, prose)));
  const calls = (some) => el("ol", { className: "before" }, some.map((call) => el("li", {},
    el("a", { className: "clipped", href: link("audit", { search: call.id }), title: exact(call.time) }, el("b", {}, shown(call.tool)), " ", gist(call)),
    span("muted", call.status))));
  return [
    said.length > 0 && [el("h3", {}, "What the user asked"), latest(said, 1, "message", messages)],
    before.length > 0 && [el("h3", {}, "The calls before it"), latest(before, RECENT, "call", calls)],
  ];
}

function particulars(request) {
  const { id, requester, conversation } = request;
  const json = (value) => Object.keys(value ?? {}).length > 0 && JSON.stringify(value);
  return [
    facts([["Asked", exact(request.created_at)], ["Expires", exact(request.expires_at)], ["Conversation", conversation], ["Run", request.run_id],
      ["Call", request.call_id], ["Id", id], ["Context", json(request.context)], ["Annotations", json(request.annotations)]]),
    request.description && el("p", {}, span("muted", "The tool says of itself: "), prose(request.description)),
    el("p", { className: "buttons" }, el("a", { href: link("audit", { search: id }) }, "Find it in the log"),
      requester && el("a", { href: link("controls", { requester }) }, "Halt this agent…"),
      conversation && el("a", { href: link("controls", { conversation }) }, "Halt this conversation…")),
  ];
}

// `people` is the part that changes while the call is open.
function content(request, people) {
  const { decision, fields, original } = request;
  return [
    el("h3", {}, "Why it is held"), box("notice escalate why", reasons(decision)),
    el("h3", {}, "What will run"), fieldList(fields, decision.steps), facts([["In", request.cwd]]),
    request.cut && el("p", { className: "muted" }, "The call has ended, so its long arguments are no longer kept whole."),
    original && [el("h3", {}, "Edited from what the agent sent"), fieldChanges(original, fields, decision.steps)],
    people, background(request),
    box("folds", fold(`How it was judged: ${counted(decision.steps.length, "step")}`, () => [steps(decision), probabilities(decision.assessment), remedies(decision)]),
      fold("Details", () => particulars(request))),
  ];
}

// `next` moves on to another call.
export function openCall(id, session, queue, next) {
  const [title, state, summary, people] = [el("h2", { className: "clipped" }, "Call"), span(""), box("summary clipped"), box("")];
  const body = el("div", { className: "call-body", tabIndex: 0, role: "region", ariaLabel: "The call in full" });
  const panel = answerPanel(id, session, queue, { next, reload: load, loading: () => loading, rest: () => body.focus() });
  const back = el("a", { className: "back", href: link("waiting"), ariaLabel: "Back to the list" }, "‹");
  const node = el("article", { className: "call", ariaLabel: "Open call" },
    box("call-head", back, box("call-name", box("row-line", title, state), summary)), body, panel.node);
  let request = null; // What is on screen. A colleague's edit replaces it only when the reviewer asks to see that.
  let loading = false;

  async function load() {
    if (loading) return;
    loading = true;
    const asOf = performance.now();
    if (!request) fill(body, el("p", { className: "empty" }, "Loading the call…"));
    try {
      request = await session.api(`requests/${encodeURIComponent(id)}`);
      body.replaceChildren(box("", content(request, people)));
      body.scrollTop = 0;
      panel.loaded(request);
      queue.update(request, asOf);
    } catch (error) {
      const missing = error.status === 404 || error.status === 422;
      if (request) session.toast(`The edit could not be loaded. ${error.message}`);
      else if (missing) fill(body, box("empty", el("p", {}, "There is no such request."), el("a", { href: link("audit", { search: id }) }, "Look for it in the log")));
      else fill(body, failure("The call", error, load));
    } finally {
      loading = false;
      draw();
    }
  }

  function draw() {
    const row = queue.get(id);
    panel.draw();
    if (!row || !node.isConnected) return;
    fill(title, shown(row.tool), row.requester && span("muted", shown(` from ${row.requester}`)));
    fill(state, stateOf(row, queue.msLeft(row)));
    fill(summary, gist(request ?? row));
    fill(people, statedNeeds(row.needs).length > 0 && [el("h3", {}, "Who must approve"), needList(row.needs)],
      row.answers.length > 0 && [el("h3", {}, "Answers"), answerList(row.answers)]);
  }

  function opened() {
    if (!request) load();
    body.focus();
    panel.opened();
  }

  return { node, draw, opened, press: panel.press, flag: panel.flag };
}

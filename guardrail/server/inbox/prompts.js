// What is no longer asked about, and what still is, again and again.

import { withCode, worded } from "./call.js";
import { bar, box, button, code, counted, el, failure, fill, fold, prose, shown, span } from "./dom.js";
import { termList } from "./grant.js";
import { go, link } from "./route.js";
import { exact } from "./time.js";

const POLL_MS = 3000;
const UNFOLDED = { prompts: 5, grants: 20 };
const PERIODS = { 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days" };
const KINDS = { always: ["allow", "For good"], conversation: ["allow", "One conversation"], refusal: ["block", "Just rejected"] };

const who = (name) => shown(name ?? "someone unnamed");
const named = (grant) => [el("b", {}, shown(grant.tool)), " ", code(grant.summary)];

function grantCard(grant, end) {
  const [tone, title] = KINDS[grant.kind];
  const refuses = grant.kind === "refusal";
  return el("li", { className: "card grant", id: `grant-${grant.id}`, tabIndex: -1 },
    box("row-line", span("", span(`badge ${tone}`, title), " ", span("muted", grant.id)), button("", () => end(grant), refuses ? "Take back" : "Revoke")),
    el("p", {}, named(grant)),
    refuses ? el("p", {}, "The same call from ", shown(grant.requester), " is refused, and nobody is asked.") : termList(grant.terms),
    grant.note && el("p", {}, span("muted", "They said: "), prose(grant.note)),
    el("p", { className: "muted" }, "By ", who(grant.by), `, ${exact(grant.created)}, on `, el("a", { href: link("audit", { search: grant.call }) }, "this call"),
      grant.conversation && [" in the conversation ", code(grant.conversation)], `. Used ${counted(grant.uses, "time")}.`,
      grant.expires && ` Ends ${exact(grant.expires)}.`));
}

const eventLine = (event) => el("li", {}, el("b", {}, who(event.by), ` ${event.event} `), `${event.grant.id}: `, named(event.grant),
  span("muted", ` · ${exact(event.time)}`), event.reason && box("", prose(event.reason)));

function promptCard(prompt) {
  const rate = prompt.approval_rate;
  const unanswered = prompt.count - prompt.approved - prompt.rejected;
  return el("li", { className: "card prompt" },
    box("row-line", el("h3", {}, code(prompt.name)), span("badge accent", counted(prompt.count, "prompt"))),
    box("rate", el("b", {}, rate === null ? "None answered" : `${Math.round(rate * 100)}% approved`), bar("track allow", rate ?? 0),
      span("muted", `${prompt.approved} approved, ${prompt.rejected} rejected, ${unanswered} unanswered`)),
    el("p", {}, el("a", { href: link("audit", { search: prompt.example }) }, "The latest"), ": ", worded(prompt.reason)),
    box("notice accent", el("b", {}, "What would settle it"),
      prompt.advice.map(({ text, command, rule }) => [box("", withCode(text)), (command ?? rule) && el("pre", {}, shown(command ?? rule))])));
}

function promptList(prompts) {
  const cards = (some) => some.length > 0 && el("ol", { className: "cards" }, some.map(promptCard));
  const rest = prompts.slice(UNFOLDED.prompts);
  return [cards(prompts.slice(0, UNFOLDED.prompts)), rest.length > 0 && fold(`${rest.length} more`, () => cards(rest))];
}

export function promptsPage({ api, poll, toast }) {
  const [standing, history, frequent] = [box(""), box(""), box("")];
  const problem = el("p", { className: "problem", role: "alert" });
  const period = el("select", { ariaLabel: "Period", onchange: () => go("prompts", { days: period.value }) },
    Object.entries(PERIODS).map(([value, words]) => el("option", { value }, words)));
  const node = box("page prompts", el("h1", {}, "Prompts"),
    box("row-line", el("h2", {}, "Asked most often"), period), frequent,
    el("h2", {}, "No longer asked"), problem, standing, history);
  let [asOf, turn] = [0, 0];
  let drawn, wanted;

  // Drawn only when they change, so that what was unfolded stays so.
  function drawGrants({ grants, history: events }, askedAt) {
    if (askedAt < asOf || drawn === JSON.stringify([grants, events, wanted])) return;
    [asOf, drawn] = [askedAt, JSON.stringify([grants, events, wanted])];
    const cards = (some) => el("ul", { className: "cards" }, some.map((grant) => grantCard(grant, end)));
    const first = grants.filter((grant, place) => place < UNFOLDED.grants || grant.id === wanted);
    const rest = grants.filter((grant) => !first.includes(grant));
    standing.replaceChildren(box("", wanted && !grants.some((grant) => grant.id === wanted) && box("notice", shown(`${wanted} is no longer in force.`)),
      grants.length ? cards(first) : el("p", { className: "muted" }, "Nothing is allowed ahead. A reviewer can choose that when they approve a call."),
      rest.length > 0 && fold(`${rest.length} more`, () => cards(rest))));
    history.replaceChildren(box("", events.length > 0 && fold("Granted and revoked lately", () => el("ol", { className: "answers" }, events.map(eventLine)))));
  }

  async function loadGrants() {
    const askedAt = performance.now();
    drawGrants(await api("grants"), askedAt);
  }

  // The list may have moved under the pointer, so the question names the grant.
  async function end(grant) {
    const refuses = grant.kind === "refusal";
    if (!confirm(`${refuses ? "Take back the rejection of" : "Revoke the grant for"} ${grant.tool} ${grant.summary}?`)) return;
    fill(problem);
    try {
      drawGrants(await api(`grants/${grant.id}/revoke`, {}), performance.now());
      toast(refuses ? "Took back the rejection of " : "Revoked the grant for ", named(grant));
    } catch (error) {
      fill(problem, `${error.refused ? "Nothing was changed." : "That may not have been recorded: see the list."} ${error.message}`);
    }
  }

  async function loadPrompts() {
    const began = ++turn;
    fill(frequent, el("p", { className: "empty" }, "Loading…"));
    const content = await api(`prompts?days=${period.value}`).then(
      ({ total, more, prompts }) => [el("p", { className: "muted" }, total ? `Among ${more ? "the latest " : ""}${counted(total, "prompt")}.` : "Nobody was asked."),
        promptList(prompts)],
      (error) => failure("The prompts", error, loadPrompts));
    if (began === turn) frequent.replaceChildren(box("", content));
  }

  async function show(params) {
    period.value = params.days in PERIODS ? params.days : "7";
    wanted = params.grant;
    await Promise.allSettled([loadPrompts(), loadGrants()]); // The next poll tells of a failure.
    if (wanted) (document.getElementById(`grant-${wanted}`) ?? Object.assign(standing, { tabIndex: -1 })).focus();
  }

  poll(() => node.isConnected && loadGrants(), POLL_MS);
  return { node, show };
}

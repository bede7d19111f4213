// The halt switch and the budgets. A halt, or a policy that does not load, is also told above every page.

import { bar, box, button, code, counted, el, fill, fold, prose, shown, span } from "./dom.js";
import { link } from "./route.js";
import { exact } from "./time.js";

const POLL_MS = 3000;
const MOST_UNFOLDED = 5;
const SCOPES = { tool: "Tool", requester: "Requester", conversation: "Conversation" };

const scopeOf = (halt) => Object.fromEntries(Object.keys(SCOPES).filter((name) => halt[name]).map((name) => [name, halt[name]]));

function covered(halt) {
  const parts = Object.entries(scopeOf(halt)).map(([name, value]) => `the ${name} ${value}`);
  return parts.length ? `calls of ${parts.join(" and ")}` : "every call";
}

const haltLine = (halt, verb) => [el("b", {}, shown(`${halt.by ?? "Someone"} ${verb} ${covered(halt)}`)), span("muted", ` · ${exact(halt.time)}`),
  halt.reason && box("", prose(halt.reason))];

function budgetCard(budget) {
  const limits = [["calls", budget.max_calls, "calls"], ["sum", budget.max_sum, budget.sum]].filter(([, most]) => most !== null);
  const meter = (use) => ([name, most, unit]) => box("meter", span("", `${use[name].toLocaleString()} of ${most.toLocaleString()} `, span("muted", shown(unit))),
    bar(`track ${use.spent ? "block" : "accent"}`, most ? Math.min(1, use[name] / most) : 1));
  const uses = (some) => el("ul", { className: "uses" }, some.map((use) => el("li", {},
    box("row-line", span("clipped", use.per ? code(use.per) : budget.per ? "No value" : "All calls"), use.spent && span("badge block", "Spent")), limits.map(meter(use)))));
  const unlisted = budget.total - budget.use.length;
  const rest = budget.use.slice(MOST_UNFOLDED);
  return box("card budget", el("h3", {}, shown(budget.id)),
    el("p", { className: "muted" }, "Counts ", budget.when ? ["calls where ", code(budget.when)] : "every call", budget.per && [", for each ", code(budget.per)],
      budget.window && `, over ${budget.window}`, `. Past its limit, a call is ${budget.action === "block" ? "blocked" : "asked about"}.`),
    budget.use.length ? uses(budget.use.slice(0, MOST_UNFOLDED)) : el("p", {}, "Nothing is used."),
    rest.length > 0 && fold(`${rest.length} more`, () => [uses(rest), unlisted > 0 && el("p", { className: "muted" }, `${counted(unlisted, "emptier one")} not shown.`)]));
}

export function controlsPage({ api, banner, poll }) {
  const [standing, history, budgets, submit] = [box(""), box(""), box(""), el("button", { className: "primary danger" })];
  const problem = el("p", { className: "problem", role: "alert" });
  const input = (name, label, placeholder) => el("label", {}, label, el("input", { name, placeholder, maxLength: 200, autocapitalize: "off", autocomplete: "off" }));
  const form = el("form", {}, box("scopes", Object.entries(SCOPES).map(([name, label]) => input(name, label, "Any"))),
    input("reason", "Reason", "Optional. Agents are told it"), problem, submit);
  const node = box("page controls", el("h1", {}, "Controls"),
    box("card", el("h2", {}, "Halt"), el("p", { className: "muted" }, "A halt stops calls at once, in every process on this store, until someone resumes them."),
      standing, form, history),
    el("h2", {}, "Budgets"), budgets);
  let asOf = 0;
  let drawnBudgets;

  const typed = () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value));
  const label = () => fill(submit, shown(`Halt ${covered(typed())}`));

  function drawHalts({ halts, history: events }, askedAt) {
    if (askedAt < asOf) return;
    asOf = askedAt;
    const resume = (halt) => () => confirm(`Let ${covered(halt)} run again?`) && change("resume", scopeOf(halt));
    banner("halted", halts.length > 0 && [shown(`Halted: ${halts.map(covered).join("; ")}. An approval will not run such a call. `), el("a", { href: link("controls") }, "See the halt")]);
    fill(standing, halts.length ? halts.map((halt) => box("notice block halt", box("", haltLine(halt, "halted")), button("", resume(halt), "Resume")))
      : box("notice allow", "Nothing is halted."));
    fill(history, events.length > 0 && [el("h3", {}, "Lately"),
      el("ol", { className: "answers" }, events.slice(0, MOST_UNFOLDED).map((event) => el("li", {}, haltLine(event, event.event))))]);
  }

  async function change(verb, body) {
    fill(problem);
    try {
      drawHalts(await api(verb, body), performance.now());
    } catch (error) {
      fill(problem, `${error.refused ? "Nothing was changed." : `The ${verb} may not have been recorded: see what is halted above.`} ${error.message}`);
    }
  }

  // Drawn only when they change, so that a list that was unfolded stays so.
  async function loadBudgets() {
    const found = (await api("budgets")).budgets;
    if (drawnBudgets === JSON.stringify(found)) return;
    drawnBudgets = JSON.stringify(found);
    fill(budgets, found.length ? found.map(budgetCard) : el("p", { className: "muted" }, "The server's policy has no budgets."));
  }

  async function refresh() {
    const askedAt = performance.now();
    const [halts, { error }] = await Promise.all([api("halts"), api("policy"), node.isConnected && loadBudgets()]);
    drawHalts(halts, askedAt);
    banner("policy", error && shown(`The changed policy does not load, so the one before it is still in force. ${error}`));
  }

  function show(params) {
    for (const name of Object.keys(SCOPES)) form.elements[name].value = params[name] ?? "";
    label();
    loadBudgets().catch(() => {}); // The next poll tries again, and tells of a failure.
  }

  form.oninput = label;
  // It keeps what was typed: emptied, a second click would halt every call.
  form.onsubmit = (event) => (event.preventDefault(), change("halt", typed()));
  poll(refresh, POLL_MS);
  return { node, show };
}

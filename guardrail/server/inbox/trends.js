// Decisions over time, and the tools that interrupt most.

import { bar, box, el, failure, fill, shown, span } from "./dom.js";
import { go, link } from "./route.js";
import { exact } from "./time.js";

const ACTIONS = { allow: "allowed", escalate: "escalated", block: "blocked" };
const PERIODS = { 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days" };
const total = (row) => Object.keys(ACTIONS).reduce((sum, action) => sum + (row[action] ?? 0), 0);
const told = (row) => Object.entries(ACTIONS).map(([action, word]) => `${row[action].toLocaleString()} ${word}`).join(", ");

function chart(periods) {
  const most = Math.max(1, ...periods.map(total));
  const every = Math.ceil(periods.length / 7);
  const columns = periods.map((row, index) => {
    const name = row.period.includes("T") ? `${row.period.slice(11)}:00` : row.period.slice(5);
    const label = `${name}: ${told(row)}`;
    const parts = Object.keys(ACTIONS).filter((action) => row[action]).map((action) => bar(`part ${action}`, row[action] / most));
    return el("div", { className: "column", title: label, role: "img", ariaLabel: label },
      box("stack", parts), span("tick", index % every ? "" : name));
  });
  const legend = Object.entries(ACTIONS).map(([action, word]) => span("", span(`swatch ${action}`), word));
  return [box("plot", box("scale", span("", most.toLocaleString()), span("", "0")), box("columns", columns)), box("legend", legend)];
}

function tools({ tools: rows, since }) {
  const most = Math.max(...rows.map((row) => row.escalate + row.block));
  const lines = rows.map((row) => el("div", { className: "tool", title: told(row) },
    el("a", { className: "clipped", href: link("audit", { tool: row.tool, since }) }, el("code", {}, shown(row.tool))),
    box("run", ["escalate", "block"].filter((action) => row[action]).map((action) => bar(`part ${action}`, row[action] / most))),
    span("muted", `${(row.escalate + row.block).toLocaleString()} of ${total(row).toLocaleString()}`)));
  return rows.length ? lines : [el("p", { className: "muted" }, "No call was interrupted in this period.")];
}

// The figures of `guardrail audit stats`. A count of decisions leads to those calls in the log.
function totals({ decisions, approvals, since }) {
  const figure = (count = 0, name) => [el("b", {}, count.toLocaleString()), span("muted", name)];
  const calls = (count, name, action) => el("a", { className: "card", href: link("audit", { action, since }) }, figure(count, name));
  return box("totals", calls(total(decisions), "calls"), Object.entries(ACTIONS).map(([action, word]) => calls(decisions[action], word, action)),
    ["approved", "rejected"].map((answer) => box("card", figure(approvals[answer], answer))));
}

export function trendsPage({ api }) {
  const days = el("select", { ariaLabel: "Period", onchange: () => go("trends", { days: days.value }) },
    Object.entries(PERIODS).map(([value, text]) => el("option", { value }, text)));
  const [start, body] = [span("muted"), box("")];
  let turn = 0;

  async function load() {
    const mine = ++turn;
    fill(start);
    fill(body, el("p", { className: "empty" }, "Loading…"));
    try {
      const found = await api(`stats?days=${days.value}`);
      if (mine !== turn) return;
      fill(start, `Since ${exact(found.since)}`);
      fill(body, totals(found),
        box("card", el("h2", {}, "Decisions over time ", span("muted", "UTC")), chart(found.periods)),
        box("card", el("h2", {}, "Tools that interrupt most"), tools(found)));
    } catch (error) {
      if (mine === turn) fill(body, failure("The trends", error, load));
    }
  }

  function show(params) {
    days.value = Object.hasOwn(PERIODS, params.days) ? params.days : 7;
    load();
  }

  return { node: box("page", el("h1", {}, "Trends"), box("filters", days, start), body), show };
}

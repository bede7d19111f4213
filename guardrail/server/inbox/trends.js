// Decisions over time, and the tools that interrupt most.

import { bar, box, el, fill, shown, span } from "./dom.js";

const ACTIONS = { allow: "allowed", escalate: "escalated", block: "blocked" };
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

function tools(rows) {
  const most = Math.max(...rows.map((row) => row.escalate + row.block));
  const lines = rows.map((row) => el("div", { className: "tool", title: told(row) },
    el("code", {}, shown(row.tool)),
    box("run", ["escalate", "block"].filter((action) => row[action]).map((action) => bar(`part ${action}`, row[action] / most))),
    span("muted", `${(row.escalate + row.block).toLocaleString()} of ${total(row).toLocaleString()}`)));
  return rows.length ? lines : [el("p", { className: "muted" }, "No call was interrupted in this period.")];
}

export function trendsPage({ api, toast }) {
  const periods = { 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days" };
  const days = el("select", { ariaLabel: "Period", onchange: show },
    Object.entries(periods).map(([value, text]) => el("option", { value, selected: value === "7" }, text)));
  const body = box("");

  async function show() {
    try {
      const found = await api(`stats?days=${days.value}`);
      const figures = { calls: total(found.decisions), escalated: found.decisions.escalate, blocked: found.decisions.block, ...{ approved: 0, rejected: 0 }, ...found.approvals };
      fill(body,
        box("totals", Object.entries(figures).map(([name, count = 0]) => box("card", el("b", {}, count.toLocaleString()), span("muted", name)))),
        box("card", el("h2", {}, "Decisions over time ", span("muted", "UTC")), chart(found.periods)),
        box("card", el("h2", {}, "Tools that interrupt most"), tools(found.tools)));
    } catch (error) {
      toast(error.message);
    }
  }

  return { node: box("page", el("h1", {}, "Trends"), box("filters", days), body), show };
}

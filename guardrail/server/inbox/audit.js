// The searchable log.

import { facts, probabilities, reasons, steps } from "./call.js";
import { box, button, el, shown, span } from "./dom.js";
import { fieldList } from "./fields.js";

const PAGE = 50;
const when = (time) => new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

function details(record) {
  const { approval, withdrawn, outcome } = record;
  const answer = approval && [
    el("h3", {}, approval.approved ? "Approved" : "Rejected"),
    facts([["By", approval.by], ["Through", approval.via], ["At", when(approval.time)], ["Note", approval.note], ["Lesson", approval.teach],
      ["Made known", approval.installed?.join(", ")],
      ["Withdraws the approval by", withdrawn && `${withdrawn.by ?? "unnamed"}, ${when(withdrawn.time)}`]]),
    record.edit.length > 0 && [el("h3", {}, "Edited to"), fieldList(record.edit)],
  ];
  return box("details",
    facts([["From", record.requester], ["In", record.cwd], ["Run", record.run_id], ["Call", record.call_id], ["Id", record.id]]),
    fieldList(record.fields), reasons(record), steps(record), probabilities(record.assessment), answer,
    facts([["Stopped by", outcome?.cause], ["Error", outcome?.error], ["Shadow mode", record.shadow && "yes"],
      ["Policy", record.policy_revision], ["Model", record.model_revision]]));
}

function row(record) {
  const gist = record.fields.map((field) => field.text).join(" ").replace(/\n\s*/g, " ").slice(0, 200);
  const status = record.outcome?.cause === "rejected" ? "rejected" : record.status;
  const node = el("details", {}, el("summary", {},
    el("time", { className: "muted", dateTime: record.time, title: record.time }, when(record.time)),
    span(`badge ${record.action}`, record.action),
    span("clipped", el("b", {}, shown(record.tool)), " ", el("code", {}, shown(gist))),
    span("status muted", status, record.approval?.by && [" · ", shown(record.approval.by)])));
  node.addEventListener("toggle", () => node.append(details(record)), { once: true });
  return node;
}

export function auditPage({ api, toast }) {
  const choice = (name, label, values) => el("select", { name, ariaLabel: label },
    el("option", { value: "" }, `Any ${label.toLowerCase()}`), values.map((value) => el("option", {}, value)));
  const filters = el("form", { className: "filters", role: "search" },
    el("input", { name: "search", type: "search", maxLength: 200, placeholder: "Search calls, people and ids", ariaLabel: "Search" }),
    choice("action", "Decision", ["allow", "escalate", "block"]),
    choice("outcome", "Outcome", ["succeeded", "failed", "stopped", "unknown"]));
  const list = box("card flush records");
  const more = button("", () => load({ older: true }), "Show older");
  let oldest, typing;
  let asked = 0;

  async function load({ older = false } = {}) {
    const query = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
    if (older) query.set("before", oldest);
    const turn = ++asked;
    try {
      const { records } = await api(`audit?${query}`);
      if (turn !== asked) return;
      if (!older) list.replaceChildren(records.length ? "" : el("p", { className: "empty" }, "No call matches."));
      list.append(...records.map(row));
      oldest = records.at(-1)?.sequence;
      more.hidden = records.length < PAGE;
    } catch (error) {
      toast(error.message);
    }
  }

  function show({ search = "" }) {
    filters.elements.search.value = search;
    load();
  }

  filters.oninput = () => (clearTimeout(typing), (typing = setTimeout(load, 250)));
  filters.onsubmit = (event) => (event.preventDefault(), load());
  return { node: box("page", el("h1", {}, "Log"), filters, list, more), show };
}

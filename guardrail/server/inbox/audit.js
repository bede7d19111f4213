// The searchable log.

import { api } from "./api.js";
import { facts, fieldList, probabilities, reasons, steps } from "./call.js";
import { box, byId, el, shown, span, toast } from "./dom.js";

const PAGE = 50;
const when = (time) => new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
let oldest = null;
let asked = 0;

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
    span("gist", el("b", {}, shown(record.tool)), " ", el("code", {}, shown(gist))),
    span("status muted", status, record.approval?.by && [" · ", shown(record.approval.by)])));
  node.addEventListener("toggle", () => node.append(details(record)), { once: true });
  return node;
}

export async function load({ older = false } = {}) {
  const query = new URLSearchParams([...new FormData(byId("filters"))].filter(([, value]) => value));
  if (older) query.set("before", oldest);
  const turn = ++asked;
  try {
    const { records } = await api(`audit?${query}`);
    if (turn !== asked) return;
    if (!older) byId("records").replaceChildren(records.length ? "" : el("p", { className: "empty" }, "No call matches."));
    byId("records").append(...records.map(row));
    oldest = records.at(-1)?.sequence;
    byId("older").hidden = records.length < PAGE;
  } catch (error) {
    toast(error.message);
  }
}

let typing;
byId("filters").oninput = () => (clearTimeout(typing), (typing = setTimeout(load, 250)));
byId("filters").onsubmit = (event) => (event.preventDefault(), load());
byId("older").onclick = () => load({ older: true });

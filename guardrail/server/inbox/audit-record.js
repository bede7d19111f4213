// One call's record in full: what ran, all that happened to it, and how it was judged.

import { facts, probabilities, reasons, remedies, steps } from "./call.js";
import { box, counted, el, fold, prose, shown, span } from "./dom.js";
import { fieldChanges, fieldList, long } from "./fields.js";
import { link } from "./route.js";
import { exact } from "./time.js";

const VERDICTS = { allow: "Allowed", escalate: "Escalated", block: "Blocked" };
const ENDINGS = { succeeded: "Succeeded", failed: "Failed", stopped: "Stopped", "handed over": "Handed over to its host" };
const CAUSES = {
  policy: "blocked by policy", halted: "an operator had halted it", outdated: "its approval was out of date", rejected: "it was rejected",
  expired: "its time ran out", no_approver: "nobody could approve it", error: "an error",
};
const RAN = ["succeeded", "failed"];

const grantLink = (id, text) => id && el("a", { href: link("prompts", { grant: id }) }, text);

function judged(record) {
  const allowing = record.reasons.filter((one) => one.action === "allow");
  const grant = record.reasons.find((one) => one.grant)?.grant;
  return [
    el("b", {}, VERDICTS[record.action]), record.shadow && ", in shadow mode: the verdict was not enforced",
    reasons(record), [...new Set(allowing.map((one) => one.message))].map((message) => box("", long(message, prose))),
    grantLink(grant, "The earlier answer that settled it"),
  ];
}

// The answer that settles a request repeats the edit that stands.
function edits({ answers }, index) {
  const standing = answers.slice(0, index).findLast((answer) => answer.args)?.args;
  return Boolean(answers[index].args) && JSON.stringify(answers[index].args) !== JSON.stringify(standing);
}

function answered(record, answer, index) {
  const edit = edits(record, index);
  const outdated = record.answers.some((_, later) => later > index && edits(record, later));
  const withdrawn = answer.approved && record.approval?.approved === false;
  return [
    el("b", {}, edit ? "Edited and approved" : answer.approved ? "Approved" : "Rejected"), " by ",
    answer.by ? el("a", { href: link("audit", { approver: answer.by }) }, prose(answer.by)) : "someone unnamed",
    withdrawn ? ", and overruled by the rejection" : outdated ? ", before the next edit" : answer.partial && ", with more approvals needed",
    answer.note && box("", long(answer.note, prose)),
    facts([["Through", answer.via], ["Groups", answer.groups?.join(", ")], ["Lesson", answer.teach?.replaceAll("_", " ")],
      ["Made known", answer.installed?.join(", ")], ["Not granted", answer.not_granted]]),
    grantLink(answer.granted, answer.grant === "always" ? "Also allowed calls like it for good" : "Also allowed it for the rest of the conversation"),
    edit && record.answers.length > 1 && fold("This edit", () => fieldChanges(record.fields, answer.fields, record.steps)),
  ];
}

function ended({ status, cause, error, elapsed_ms: ms, changed }) {
  return [
    el("b", {}, ENDINGS[status] ?? shown(status)), cause && shown(`: ${CAUSES[cause] ?? cause}`),
    ms !== undefined && span("muted", ` in ${ms.toLocaleString()} ms`),
    changed && box("", "The host ran it with other arguments than were judged, and the log does not have them."),
    error && box("", long(error, prose)),
  ];
}

// In the order in which they can follow each other, which a clock that was set back cannot disturb.
function history(record) {
  const { claim, pause, outcome, status } = record;
  const events = [
    [record.time, judged(record)],
    ...record.answers.map((answer, index) => [answer.time, answered(record, answer, index)]),
    claim && [claim.time, [el("b", {}, "The approval was used"), claim.action && [`. As edited, it was ${VERDICTS[claim.action].toLowerCase()}`, reasons(claim)]]],
    pause && [pause.time, [el("b", {}, "Paused"), ", to wait for its host"]],
    outcome && [outcome.time, ended(outcome)],
    status === "expired" && [record.expires_at, el("b", {}, "Expired")],
    ["waiting", "approved"].includes(status) && [record.expires_at, "It expires then, unless it has run"],
  ];
  return [
    el("ol", { className: "history" }, events.filter(Boolean).map(([time, told]) =>
      el("li", {}, el("time", { className: "muted", dateTime: time, title: time }, exact(time)), box("", told)))),
    status === "outcome unknown" && el("p", { className: "muted" }, "No outcome is recorded. It is still running, or its process died."),
  ];
}

// What its conversation said of its steps.
function background(judgedSteps) {
  const all = judgedSteps.map((step) => step.background ?? {});
  const targets = all.flatMap(({ targets = [] }) => targets).map((one) => `${one.value} (${[one.origin, one.source].filter(Boolean).join(", ")})`);
  const once = (texts) => [...new Set(texts)].filter(Boolean).join("; ");
  return facts([["The user said", once(all.map((one) => one.intent?.quote))], ["Targets, and where they came from", once(targets)],
    ["Facts", once(all.flatMap((one) => one.facts))]]);
}

function related(record) {
  const links = { tool: "this tool", requester: "this requester", conversation: "this conversation", run_id: "this run" };
  return el("p", { className: "buttons related" },
    record.status === "waiting" && el("a", { href: link("waiting", { call: record.id }) }, "Answer it"),
    Object.entries(links).map(([name, text]) => record[name] && el("a", { href: link("audit", { [name]: record[name] }) }, `Calls of ${text}`)));
}

export function recordView(record) {
  const { edited, changed } = record.row;
  const last = record.claim?.steps ? record.claim : record;
  const spent = last.budgets ?? [];
  const title = RAN.includes(record.status) && !changed ? "What ran" : edited ? "The call as edited" : "What was asked";
  return [
    el("h2", { className: "clipped" }, title),
    record.args === null ? el("p", { className: "muted" }, "Its arguments could not be read, and are not kept.") : fieldList(edited ? record.edit : record.fields, last.steps),
    (record.cut || record.claim?.cut) && el("p", { className: "muted" }, "The log keeps only the start of its long values."),
    edited && [el("h3", {}, "Edited from what the agent sent"), fieldChanges(record.fields, record.edit, record.steps)],
    el("h3", {}, "What happened"), history(record),
    el("h3", {}, "Context"),
    facts([["Tool", record.tool.slice(0, 400)], ["From", record.requester], ["In", record.cwd], ["Conversation", record.conversation],
      ["Run", record.run_id], ["Call", record.call_id], ["Id", record.id]]),
    record.context_fields.length > 0 && fieldList(record.context_fields), background(record.steps),
    spent.map(({ id, per, sum }) => facts([["Budget", id], ["For", per], ["Amount", sum?.toLocaleString()]])),
    fold(`How it was judged: ${counted(record.steps.length, "step")}`, () => [
      steps(record), probabilities(record.assessment), remedies(record),
      facts([["Policy", record.policy_revision], ["Model", record.model_revision], ["Annotations", record.annotations && JSON.stringify(record.annotations)]]),
      record.description && box("", span("muted", "The tool says of itself: "), long(record.description, prose)),
    ]),
    related(record),
  ];
}

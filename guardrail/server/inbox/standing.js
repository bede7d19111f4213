// Where a call stands: its state, the time that it has left, and who must approve it.

import { box, counted, el, prose, shown, span } from "./dom.js";
import { exact, timeLeft } from "./time.js";

const URGENT_MS = 60_000;
const STATES = {
  approved: ["allow", "Approved"],
  ran: ["allow", "Approved"],
  rejected: ["block", "Rejected"],
  expired: ["", "Expired"],
  closed: ["", "Closed"],
};

export const toneOf = (row) => STATES[row.state]?.[0] ?? "accent";

export function stateOf(row, msLeft) {
  if (row.state === "waiting") return span(msLeft < URGENT_MS ? "clock urgent" : "clock", timeLeft(msLeft));
  return span(`badge ${toneOf(row)}`, STATES[row.state][1]);
}

// A need for one approval from any reviewer goes without saying.
export const statedNeeds = (needs) => needs.filter((need) => need.groups.length > 0 || need.approvals > 1);

export function needList(needs) {
  return el("ul", { className: "needs" }, statedNeeds(needs).map(({ groups, approvals, by }) => el("li", {},
    span(`badge ${by.length >= approvals ? "allow" : "accent"}`, `${by.length} of ${approvals}`),
    span("", `${counted(approvals, "approval")} from `, el("b", {}, shown(groups.join(" or ") || "any reviewers")),
      by.length > 0 && span("muted", shown(`. So far: ${by.join(", ")}`))))));
}

export function answerList(answers) {
  const verb = (answer) => (answer.edited ? "edited and approved it" : answer.approved ? "approved it" : "rejected it");
  return el("ol", { className: "answers" }, answers.map((answer) => el("li", {},
    el("b", {}, prose(answer.by ?? "Someone")), ` ${verb(answer)}`, !answer.counts && ", which no longer counts",
    span("muted", ` · ${exact(answer.time)} · `, shown(answer.via)),
    answer.note && box("", prose(answer.note)))));
}

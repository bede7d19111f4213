// The parts of a call that the waiting list and the log both show.

import { bar, box, el, shown, span } from "./dom.js";

const RANK = { allow: 0, escalate: 1, block: 2 };
const LEVELS = ["none", "low", "medium", "high", "critical"];

export function fieldList(fields) {
  if (!fields.length) return el("p", { className: "muted" }, "No arguments.");
  const rows = fields.map((field) => [
    el("dt", {}, shown(field.name)),
    el("dd", {}, el("pre", { className: field.is_text ? "" : "value" }, field.text ? shown(field.text) : '""')),
  ]);
  return el("dl", { className: "fields" }, rows);
}

export function facts(pairs) {
  return box("facts", pairs.filter(([, value]) => value).map(([name, value]) => span("", `${name} `, el("b", {}, shown(value)))));
}

// Reasons quote a step between backticks.
export function reasons(decision) {
  const stopping = decision.reasons.filter((one) => one.action !== "allow");
  const messages = new Set(stopping.map((one) => one.message));
  const remedies = (message) =>
    [...new Set(stopping.filter((one) => one.message === message && one.remedy).map((one) => one.remedy))].map((remedy) =>
      box("muted remedy", "To change this: ", remedy.split("`").map((part, index) => (index % 2 ? el("code", {}, shown(part)) : shown(part)))));
  const worded = (message) => {
    const [, before = message, quoted, after] = message.match(/^([^`]*)`(.*)`([^`]*)$/s) ?? [];
    return [shown(before), quoted && el("code", {}, shown(quoted)), shown(after)];
  };
  return messages.size > 0 && el("ul", { className: "reasons" }, [...messages].map((one) => el("li", {}, worded(one), remedies(one))));
}

export function steps(decision) {
  const weight = (step) => RANK[step.action] * 10 + (step.assessment?.risk ?? -1);
  const deciding = decision.steps.reduce((worst, step) => (weight(step) > weight(worst) ? step : worst), decision.steps[0]);
  const rows = decision.steps.map((step) => {
    const decides = step === deciding && step.action !== "allow";
    const around = [...step.setting, step.script && `in ${step.script.path}`].filter(Boolean).join(", ");
    return el("li", { className: `${step.action}${decides ? " deciding" : ""}` },
      box("step", el("code", {}, shown(step.text)), around && span("muted", " ", shown(around))),
      span(`badge ${step.action}`, decides ? "decides" : step.action));
  });
  return rows.length > 0 && el("ol", { className: "steps" }, rows);
}

export function probabilities(answer) {
  if (!answer) return el("p", { className: "muted" }, "The model gave no answer on this step.");
  const shares = {
    Dangerous: answer.risk_probabilities[3] + answer.risk_probabilities[4],
    Destructive: answer.destructive,
    "Needs approval": answer.needs_approval,
  };
  const meters = Object.entries(shares).map(([name, share]) =>
    box("meter", span("", name), el("b", {}, `${Math.round(share * 100)}%`), bar("track", share)));
  const level = LEVELS[answer.risk_probabilities.indexOf(Math.max(...answer.risk_probabilities))];
  return [box("meters", meters), facts([["Likeliest risk", level], ["Experts", answer.experts?.join(", ")]])];
}

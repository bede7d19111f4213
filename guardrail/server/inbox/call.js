// The parts of a call that the waiting list and the log both show.

import { bar, box, code, counted, el, fold, prose, shown, span } from "./dom.js";
import { long } from "./fields.js";

const RANK = { allow: 0, escalate: 1, block: 2 };
const MOST_REASONS = 3;
const LEVELS = ["none", "low", "medium", "high", "critical"];

const stepText = (text, step) => el("code", { className: step?.kind === "tool" ? "data" : "" }, shown(text));

// A call's arguments in one line.
export const gist = (row) => el("code", { className: row.is_code === false ? "data" : "" }, shown(row.summary));

export function facts(pairs) {
  return box("facts", pairs.filter(([, value]) => value).map(([name, value]) => span("", `${name} `, el("b", {}, el("bdi", {}, shown(value))))));
}

// The guard's own sentence, which quotes the call between backticks. `step` is the one that it is about.
export function worded(message, step) {
  const [, before = message, quoted, after] = message.match(/^([^`]*)`(.*)`([^`]*)$/s) ?? [];
  return quoted ? [shown(before), stepText(quoted, step), shown(after)] : prose(message);
}

const stopping = (decision) => decision.reasons.filter((one) => one.action !== "allow");

export function reasons(decision) {
  const distinct = [...new Map(stopping(decision).map((one) => [one.message, one])).values()];
  const list = (some) => el("ul", { className: "reasons" }, some.map((one) =>
    el("li", {}, long(one.message, (text) => worded(text, decision.steps[one.step])))));
  const rest = distinct.slice(MOST_REASONS);
  return distinct.length > 0 && [list(distinct.slice(0, MOST_REASONS)), rest.length > 0 && fold(counted(rest.length, "more reason"), () => list(rest))];
}

export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? code(part) : shown(part)));

// How whoever keeps the policy could change the verdict.
export function remedies(decision) {
  return [...new Set(stopping(decision).map((one) => one.remedy))].filter(Boolean).map((text) =>
    el("p", { className: "muted remedy" }, "To change this: ", withCode(text)));
}

export function steps(decision) {
  const weight = (step) => RANK[step.action] * 10 + (step.assessment?.risk ?? -1);
  const deciding = decision.steps.reduce((worst, step) => (weight(step) > weight(worst) ? step : worst), decision.steps[0]);
  const rows = decision.steps.map((step) => {
    const decides = step === deciding && step.action !== "allow";
    const around = [...step.setting, step.script && `in ${step.script.path}`].filter(Boolean).join(", ");
    return el("li", { className: `${step.action}${decides ? " deciding" : ""}` },
      box("step", stepText(step.text, step), around && span("muted", " ", shown(around))),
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
    box("meter", span("", name), el("b", {}, `${Math.round(share * 100)}%`), bar("track escalate", share)));
  const level = LEVELS[answer.risk_probabilities.indexOf(Math.max(...answer.risk_probabilities))];
  return [box("meters", meters), facts([["Likeliest risk", level], ["Experts", answer.experts?.join(", ")]])];
}

// The form for editing a call. An edit is judged, and its verdict shown, before it can be approved.

import { reasons } from "./call.js";
import { box, el, shown, span } from "./dom.js";
import { fieldChanges, isCode } from "./fields.js";
import { needList, statedNeeds } from "./standing.js";

const MOST_ROWS = 8;
const VERDICTS = {
  allow: "As edited, it would be allowed without asking.",
  escalate: "As edited, it would still be held for approval.",
  graver: "As edited, it is graver than what the agent asked for.",
  block: "As edited, it would be blocked, so it cannot be approved.",
};

// The text goes to the server as it was typed. A browser would round a long number, and read 1e999 as Infinity.
function fieldBox(field, steps, draft) {
  const prose = field.is_text && !isCode(field, steps);
  const area = el("textarea", {
    value: field.text, className: prose ? "prose" : "exact", dir: prose ? "auto" : "ltr", spellcheck: false, autocapitalize: "off",
    rows: Math.min(MOST_ROWS, field.text.split("\n").length + 1), // Where the box cannot grow with its text.
  });
  const untouched = area.value; // A text area turns every line end into LF.
  const lineEnd = field.text.includes("\r\n") && !/(?<!\r)\n/.test(field.text) ? "\r\n" : "\n";
  area.value = draft ?? untouched;
  const node = el("label", {}, shown(field.name), !field.is_text && " (JSON)", area);
  return { name: field.name, node, area, typed: () => (area.value === untouched ? null : area.value.replaceAll("\n", lineEnd)) };
}

// `changed` is called whenever `approvable` may have.
export function editForm({ api }, changed) {
  const [fields, verdictNode] = [box(""), el("div", { role: "status" })];
  const confirm = el("input", { type: "checkbox", onchange: changed });
  const hint = el("p", { className: "muted hint" }, "Where you leave REDACTED, it keeps its real content.");
  const node = box("", fields, hint, verdictNode);
  let request, verdict;
  let boxes = [];
  let turn = 0; // A verdict on text that has been typed over is thrown away.

  const typed = () => Object.fromEntries(boxes.map((one) => [one.name, one.typed()]).filter(([, text]) => text !== null));

  function tell(found, ...content) {
    turn++;
    verdict = found;
    confirm.checked = false;
    for (const { name, area } of boxes) area.ariaInvalid = found?.problems.some((problem) => problem.field === name) ? "true" : null;
    verdictNode.replaceChildren(box("", content));
    if (content.length) verdictNode.scrollIntoView({ block: "nearest" });
    changed();
  }

  function explained(found) {
    if (found.problems.length) return found.problems.map(({ field, message }) => box("notice block", shown(field ? `${field}: ${message}` : message)));
    if (!found.changed) return box("notice", "Nothing is changed.");
    const blocked = found.action === "block" && !found.may_approve;
    return [
      box(`notice verdict ${found.graver ? "block" : found.action}`, el("b", {}, VERDICTS[found.graver && !blocked ? "graver" : found.action]), reasons(found.decision),
        !blocked && [statedNeeds(found.needs).length > 0 && needList(found.needs), found.why_not && box("", shown(found.why_not))]),
      fieldChanges(request.fields, found.fields, found.decision.steps),
      found.graver && found.may_approve && el("label", { className: "check" }, confirm, span("", "I mean to approve the graver call.")),
    ];
  }

  async function judge() {
    tell(null, box("notice", "Judging the edit…"));
    const began = turn;
    try {
      const found = await api(`requests/${request.id}/edit`, { typed: typed(), revision: request.revision });
      if (began === turn) tell(found, explained(found));
    } catch (error) {
      if (began === turn) tell(null, box("notice block", `The edit was not judged, and nothing was recorded. ${error.message}`));
    }
  }

  // What was typed stays, if the call is loaded again.
  function start(loaded) {
    const drafts = new Map(Object.entries(typed()));
    request = loaded;
    boxes = request.fields.map((field) => fieldBox(field, request.decision.steps, drafts.get(field.name)));
    hint.hidden = !request.fields.some((field) => field.text.includes("REDACTED"));
    fields.replaceChildren(...boxes.map((one) => one.node));
    tell(null);
  }

  fields.oninput = () => tell(null);
  return {
    node, start, judge,
    focus: () => boxes[0].area.focus(),
    hasTyping: () => boxes.some((one) => one.typed() !== null),
    approvable: () => Boolean(verdict?.changed && verdict.may_approve),
    unconfirmed: () => verdict.graver && !confirm.checked,
    answer: () => ({ approved: true, typed: typed(), confirmed: confirm.checked }),
  };
}

// What a reviewer can add to an answer, beyond yes or no.
//
// A choice is made for each call, as `choice(request, session)`, and gives nothing where it does not apply. Else:
//
//   node            its control, which is shown above the buttons
//   adds(answer)    the fields that it adds to an answer. That has `approved`, and `typed` if it is an edit
//   ready()         optional: false holds Approve back, as while the reviewer has yet to see what the choice covers
//   folded          optional: true puts the control under "More"

import { code, el, span } from "./dom.js";
import { askOnce } from "./grant.js";

function tick(...words) {
  const input = el("input", { type: "checkbox" });
  return [input, el("label", { className: "check" }, input, span("", words))];
}

function makeKnown({ unknown_programs: programs }) {
  const [input, node] = tick("On approval, make ", code(programs.join(", ")), " known. ",
    span("muted", "The model then judges its calls, and asks only about those that look risky."));
  return programs.length > 0 && { node, adds: ({ approved }) => approved && input.checked && { known: true } };
}

function alwaysAsk() {
  const [input, node] = tick("Mark it as a call that should always be asked about. ",
    span("muted", "This takes effect when someone runs ", code("guardrail teach --from-audit"), "."));
  return { node, folded: true, adds: () => input.checked && { teach: "always_ask" } };
}

export const CHOICES = [askOnce, makeKnown, alwaysAsk];

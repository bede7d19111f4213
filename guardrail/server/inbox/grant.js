// The choice to ask once, with all that it would cover in sight before Approve can be pressed.

import { box, button, code, el, fill, shown, span } from "./dom.js";
import { link } from "./route.js";
import { exact } from "./time.js";

const SPANS = { "": "Just this once", conversation: "For this conversation", always: "Calls like it, for good" };
const TONES = { approved: "allow", rejected: "block" };

export const termList = (terms) => el("ul", { className: "terms" }, terms.map((term) => el("li", {}, shown(term))));

function preview(offer) {
  if (offer.why_not) return box("notice block", "This cannot be allowed ahead. ", shown(offer.why_not), ` Choose “${SPANS[""]}” to approve it.`);
  const recent = offer.recent.map((call) => el("li", { className: "row-line" },
    el("a", { className: "clipped", href: link("audit", { search: call.id }), title: exact(call.time) }, code(call.summary)),
    span(`badge ${TONES[call.answer] ?? ""}`, call.answer)));
  return box(`notice ${offer.rejected ? "block" : "accent"}`, "Approving also lets ", el("b", {}, shown(offer.tool)), " run without asking: ", code(offer.summary),
    termList(offer.terms), el("b", {}, offer.record), recent.length > 0 && el("ul", { className: "covered" }, recent),
    box("muted", "An edit or a rejection makes no grant, and other waiting calls still need their own answer."));
}

export function askOnce(request, { api }) {
  const options = Object.entries(SPANS).filter(([kind]) => kind !== "conversation" || request.conversation)
    .map(([value, words]) => el("label", { className: "check" }, el("input", { type: "radio", name: `grant-${request.id}`, value, checked: !value }), words));
  const covers = el("div", { role: "status" });
  const node = box("ask-once", el("div", { className: "spans", role: "radiogroup", ariaLabel: "Approve" }, options), covers);
  let offers = null;

  const chosen = () => node.querySelector(":checked").value;
  const offer = () => offers?.find((one) => one.grant === chosen());

  async function draw() {
    fill(covers, chosen() && (offer() ? preview(offer()) : box("notice", "Finding what that would cover…")));
    if (!chosen() || offers) return;
    try {
      ({ offers } = await api(`requests/${request.id}/grants`));
      node.dispatchEvent(new Event("change", { bubbles: true }));
    } catch (error) {
      if (chosen()) fill(covers, box("notice block", `What it would cover could not be loaded. ${error.message} `, button("quiet", draw, "Try again")));
    }
  }

  node.onchange = draw;
  const unnamed = request.needs.every((need) => need.groups.length === 0 && need.approvals === 1);
  return unnamed && {
    node,
    ready: () => !chosen() || offer()?.why_not === null,
    adds: ({ approved, typed }) => approved && !typed && chosen() && { grant: chosen() },
  };
}

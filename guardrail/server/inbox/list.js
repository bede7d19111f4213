// The compact list of calls. A row only opens its call: nothing in it answers one.

import { gist } from "./call.js";
import { box, el, fill, shown, span } from "./dom.js";
import { link } from "./route.js";
import { stateOf, statedNeeds } from "./standing.js";

function content(row, msLeft, flag) {
  const waits = row.state === "waiting";
  const answeredBy = row.answers.findLast((answer) => answer.counts)?.by;
  return [
    box("row-line", el("b", { className: "clipped" }, shown(row.tool)),
      waits && row.risk >= 2.5 && span("badge block", row.risk >= 3.5 ? "critical" : "high risk"), stateOf(row, msLeft)),
    box("clipped", gist(row)),
    box("row-line muted", span("clipped", shown(row.requester), !waits && answeredBy && shown(` · answered by ${answeredBy}`)),
      flag && span("badge escalate", flag),
      waits && row.gone && span("badge", "Agent gone"),
      waits && statedNeeds(row.needs).slice(0, 2).map(({ groups, approvals, by }) =>
        span(`badge clipped ${row.may_approve ? "accent" : ""}`, shown(`${groups.join("/")} ${by.length} of ${approvals}`)))),
  ];
}

// `flagOf` gives a word or two on what the reviewer has left unfinished in a call.
export function callList(queue, flagOf) {
  const node = el("ul", { className: "rows" });
  const links = new Map();

  // A row keeps its element and its place, so neither the focus nor a click in progress is lost.
  function draw(openId) {
    for (const [id, gone] of links) {
      if (queue.get(id)) continue;
      gone.parentNode.remove();
      links.delete(id);
    }
    for (const row of queue.all()) {
      if (!links.has(row.id)) {
        links.set(row.id, el("a", { href: link("waiting", { call: row.id }) }));
        node.append(el("li", {}, links.get(row.id)));
      }
      const one = Object.assign(links.get(row.id), { className: row.endedAt ? "ended" : "", ariaCurrent: row.id === openId ? "true" : null });
      fill(one, content(row, queue.msLeft(row), flagOf(row.id)));
    }
  }

  return { node, draw, linkTo: (id) => links.get(id) };
}

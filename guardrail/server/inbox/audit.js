// The log: a page of the calls that match, with at most one of them open.

import { filterForm, filtersOf } from "./audit-filters.js";
import { recordView } from "./audit-record.js";
import { gist } from "./call.js";
import { box, counted, el, failure, fill, shown, span } from "./dom.js";
import { go, link } from "./route.js";
import { exact } from "./time.js";

const INDEXING_S = 2; // Between reports of progress.
const OWN_STATUS = ["rejected", "expired", "halted"]; // Causes that say more than "stopped" does.

function line(row) {
  const marks = { edited: row.edited, shadow: row.shadow, "changed by its host": row.changed };
  return [
    el("time", { className: "muted", dateTime: row.time }, exact(row.time)),
    span(`badge verdict ${row.action}`, row.action),
    span("what", el("b", { className: "clipped" }, shown(row.tool)),
      Object.keys(marks).map((mark) => marks[mark] && span("badge accent", mark)), span("clipped", gist(row))),
    span("status", shown(OWN_STATUS.includes(row.cause) ? row.cause : row.status)),
    span("who muted", span("clipped", row.requester && ["from ", el("bdi", {}, shown(row.requester))]),
      row.answered_by.length > 0 && span("clipped", "answered by ", el("bdi", {}, shown(row.answered_by.join(", "))))),
  ];
}

function tally({ records, total, newer, since, until }, filtered) {
  const range = records.length > 0 && records.length < total ? `${(newer + 1).toLocaleString()}–${(newer + records.length).toLocaleString()} of ` : "";
  return [range, counted(total, filtered ? "matching call" : "call"), since && ` from ${exact(since)}`, until && ` before ${exact(until)}`].filter(Boolean).join("");
}

export function auditPage({ api }) {
  const filters = filterForm((values, replace) => go("audit", { ...filtersOf(params), ...values }, { replace }), loadList);
  const count = el("p", { role: "status", tabIndex: -1 });
  const clear = el("a", { href: link("audit") }, "Clear the filters");
  const [apart, list] = [box("log"), box("card flush log")];
  const pager = el("nav", { className: "buttons pager", ariaLabel: "Pages of the log" });
  let params = {};
  let listed = null; // The query that the list is for.
  let rows = null; // Its elements by id, once it is loaded.
  let panel = null; // The open call's.
  let turn = 0;

  const place = () => ({ ...filtersOf(params), before: params.before });

  function item(row) {
    const toggle = () => go("audit", { ...place(), call: head.ariaExpanded === "true" ? "" : row.id });
    const head = el("button", { type: "button", className: "log-row", ariaExpanded: "false", onclick: toggle }, line(row));
    return box("log-item", head);
  }

  function close() {
    if (panel?.previousSibling) panel.previousSibling.ariaExpanded = "false";
    panel?.remove();
    panel = null;
    fill(apart);
  }

  // The rows go before the request does, so whatever becomes of it, none stands under a filter that is not its own.
  async function loadList() {
    const mine = ++turn;
    const paging = pager.contains(document.activeElement);
    close();
    rows = null;
    fill(list, el("p", { className: "empty" }, "Loading…"));
    for (const part of [count, pager]) fill(part);
    if (paging) count.focus();
    try {
      const query = new URLSearchParams({ ...filtersOf(params), ...(params.before && { before: params.before }), brief: true, wait_s: INDEXING_S });
      while (mine === turn) {
        const found = await api(`audit?${query}`);
        if (mine !== turn) return;
        if (!found.unindexed) return drawList(found);
        fill(list, el("p", { className: "empty" }, `Indexing the calls from before the upgrade, once: ${found.unindexed.toLocaleString()} to go…`));
      }
    } catch (error) {
      if (mine === turn) fill(list, failure("The log", error, loadList));
    }
  }

  function drawList(found) {
    const { records, total, newer, previous } = found;
    const filtered = Object.keys(filtersOf(params)).length > 0;
    const page = (before, text) => el("a", { href: link("audit", { ...place(), before }) }, text);
    rows = new Map(records.map((row) => [row.id, item(row)]));
    const nothing = total ? "No older call matches." : filtered ? "No call matches." : "No call has been logged yet.";
    list.replaceChildren(...(rows.size ? rows.values() : [el("p", { className: "empty" }, nothing)]));
    fill(count, tally(found, filtered));
    fill(pager, previous && page("", "« Newest"), params.before && page(previous, "‹ Newer"),
      newer + records.length < total && page(records.at(-1).sequence, "Older ›"));
    if (!params.call && rows.has(params.search)) go("audit", { ...place(), call: params.search }, { replace: true });
    else open();
  }

  // Newer calls may have pushed the open one off its page. Then it stands above the list.
  async function open() {
    close();
    if (!params.call || !rows) return;
    const mine = (panel = box("record", el("p", { className: "muted" }, "Loading…")));
    const attach = (node) => {
      node.firstChild.ariaExpanded = "true";
      node.append(mine);
      node.firstChild.scrollIntoView({ block: "nearest" });
    };
    if (rows.has(params.call)) attach(rows.get(params.call));
    try {
      const record = await api(`audit/${encodeURIComponent(params.call)}`);
      if (mine !== panel) return;
      if (!rows.has(record.id)) apart.append(el("p", { className: "muted" }, "This call is not on the page below."), box("card flush", item(record.row)));
      const node = rows.get(record.id) ?? apart.querySelector(".log-item");
      fill(node.firstChild, line(record.row));
      mine.replaceChildren(box("", recordView(record)));
      attach(node);
    } catch (error) {
      if (mine !== panel) return;
      fill(mine, failure("The call", error, open));
      if (!mine.parentNode) apart.append(box("card flush", mine));
    }
  }

  function show(now) {
    const opened = params.call;
    params = now;
    filters.show(params);
    clear.hidden = Object.keys(filtersOf(params)).length === 0;
    if (listed !== (listed = link("audit", place()))) loadList();
    else if (opened !== params.call) open();
  }

  function hide() {
    filters.hide();
    [listed, turn] = [null, turn + 1];
  }

  return { node: box("page", el("h1", {}, "Log"), filters.node, box("tally", count, clear), apart, list, pager), show, hide };
}

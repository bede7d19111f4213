// The log's filters. The address says what they are, and the form only shows it and asks for changes.

import { box, el, fill, span } from "./dom.js";

const TYPING_MS = 300;
const STATUSES = {
  waiting: "Waiting", approved: "Approved, not yet run", rejected: "Rejected", expired: "Expired", halted: "Halted",
  stopped: "Stopped, for any cause", paused: "Paused", "handed-over": "Handed over", succeeded: "Succeeded", failed: "Failed",
  unknown: "Outcome unknown",
};
const ACTIONS = { allow: "Allowed", escalate: "Escalated", block: "Blocked" };
const TEXTS = { tool: "Tool", requester: "Requester", approver: "Approver", conversation: "Conversation", run_id: "Run" };
const DATES = { since: "From", until: "To" };
const FOLDED = Object.keys({ ...TEXTS, ...DATES });
const NAMES = ["search", "status", "action", ...FOLDED];

export const filtersOf = (params) => Object.fromEntries(NAMES.filter((name) => params[name]).map((name) => [name, params[name]]));

// The address holds moments, so a link means the same in any zone. The form holds the reader's days, the last included.
function momentOf(name, day) {
  const moment = new Date(`${day}T00:00`);
  if (name === "until") moment.setDate(moment.getDate() + 1);
  return moment.toJSON() ?? "";
}

function dayOf(name, text) {
  const moment = new Date(/^\d{4}-/.test(text) ? Date.parse(text) - Number(name === "until") : NaN);
  return new Date(moment - moment.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10) ?? "";
}

// `change(values, replace)` gets the filters that the reader has changed. `refresh` is for a search with no change.
export function filterForm(change, refresh) {
  const choice = (name, label, texts) => el("select", { name, ariaLabel: label },
    el("option", { value: "" }, `Any ${label.toLowerCase()}`), Object.entries(texts).map(([value, text]) => el("option", { value }, text)));
  const field = (options) => ([name, label]) => el("label", {}, label, el("input", { name, ...options }));
  const inUse = span("count");
  const more = el("details", { className: "fold", open: matchMedia("(width > 48rem)").matches },
    el("summary", {}, "More filters ", inUse),
    box("log-fields", Object.entries(TEXTS).map(field({ spellcheck: false, autocapitalize: "off" })),
      Object.entries(DATES).map(field({ type: "date", max: "9999-12-30" }))));
  const node = el("form", { className: "log-filters", role: "search", autocomplete: "off", noValidate: true },
    box("filters",
      el("input", { name: "search", type: "search", maxLength: 200, placeholder: "Words, people and ids", ariaLabel: "Search" }),
      el("button", {}, "Search"), choice("status", "Status", STATUSES), choice("action", "Decision", ACTIONS)),
    more);
  let applied = {};
  let pending = {};
  let typing;
  let typedIn; // The field of the last change. Going on in it adds no further step for Back.

  function send() {
    clearTimeout(typing);
    const [values, name] = [pending, Object.keys(pending).join()];
    const replace = name === typedIn;
    pending = {};
    change(values, replace);
    typedIn = node.elements[name]?.tagName === "INPUT" ? name : null;
  }

  node.oninput = ({ target }) => {
    pending[target.name] = target.name in DATES ? momentOf(target.name, target.value) : target.value.trim();
    clearTimeout(typing);
    if (target.tagName === "SELECT") send();
    else typing = setTimeout(send, TYPING_MS);
  };
  node.onsubmit = (event) => {
    event.preventDefault();
    if (Object.entries(pending).some(([name, value]) => value !== (applied[name] ?? ""))) send();
    else refresh();
    typedIn = null;
  };

  function show(params) {
    clearTimeout(typing);
    [applied, pending, typedIn] = [filtersOf(params), {}, null];
    for (const name of NAMES) {
      const value = name in DATES ? dayOf(name, applied[name]) : applied[name] ?? "";
      if (node.elements[name].value.trim() !== value) node.elements[name].value = value;
    }
    fill(inUse, FOLDED.filter((name) => applied[name]).length || "");
  }

  return { node, show, hide: () => clearTimeout(typing) };
}

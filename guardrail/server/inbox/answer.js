// The buttons and forms with which a reviewer answers one call.

import { box, el, shown } from "./dom.js";

const LESSONS = { "": "Just this call", always_ask: "Always ask about calls like this", no_need_to_ask: "No need to ask" };

// `steady` says whether the page has been still for long enough that a press was meant for this call.
export function answerPanel(request, { api, steady, done }) {
  const problem = el("p", { className: "problem", role: "alert" });
  const options = Object.entries(LESSONS).map(([value, text]) => el("option", { value }, text));
  const lesson = el("select", { ariaLabel: "Teach the guard" }, options);
  const { reasons, steps } = request.decision;
  const unknown = new Set(reasons.filter((one) => one.code === "unknown_program").map((one) => steps[one.step].program));
  const known = el("input", { type: "checkbox" });
  const knowing = unknown.size > 0 && el("label", { className: "known" }, known, el("span", {},
    "On approval, make ", el("code", {}, shown([...unknown].join(", "))), " known. ",
    el("span", { className: "muted" }, "The model then judges its calls, and asks only about those that look risky.")));
  const slot = box("slot");
  const button = (text, key, className, onclick) =>
    el("button", { type: "button", className, onclick, ariaKeyShortcuts: key }, text, el("kbd", { ariaHidden: "true" }, key));
  const buttons = box("buttons", button("Approve", "a", "primary", approve), button("Edit", "e", "", edit),
    button("Reject", "r", "danger", reject), lesson);
  let sending = false;

  async function send(verb, answer, args) {
    if (sending) return;
    sending = true;
    // The arguments are spliced in as text, so that no number is rounded on the way.
    const body = JSON.stringify({ ...answer, teach: lesson.value || null, known: answer.approved && known.checked })
      .replace(/}$/, () => (args ? `,"args":${args}}` : "}"));
    try {
      await api(`approvals/${request.id}?via=inbox`, JSON.parse(body, (_, value, { source }) => (typeof value === "number" ? JSON.rawJSON(source) : value)));
      done(verb);
    } catch (error) {
      problem.textContent = error.message;
    } finally {
      sending = false;
    }
  }

  function approve() {
    if (!buttons.hidden && steady()) send("Approved", { approved: true });
  }

  function open(label, className, inputs, submit) {
    const form = el("form", {}, inputs, box("buttons", el("button", { className }, label),
      el("button", { type: "button", onclick: cancel }, "Cancel")));
    form.onsubmit = (event) => (event.preventDefault(), submit());
    form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
    buttons.hidden = true;
    problem.textContent = "";
    slot.replaceChildren(form);
    form.querySelector("textarea, input")?.focus();
  }

  function cancel() {
    slot.replaceChildren();
    buttons.hidden = false;
    problem.textContent = "";
    buttons.closest("article").focus();
  }

  function reject() {
    const note = el("input", { maxLength: 1000, placeholder: "Optional: why, or what to do instead" });
    open("Reject this call", "danger", el("label", {}, "Message to the agent", note),
      () => send("Rejected", { approved: false, note: note.value || null }));
  }

  function edit() {
    const areas = request.fields.map((field) =>
      el("textarea", { value: field.text, rows: Math.min(12, field.text.split("\n").length + 1), spellcheck: false, autocapitalize: "off" }));
    const untouched = areas.map((area) => area.value); // A text area changes line ends by itself.
    const labels = request.fields.map((field, index) => el("label", {}, shown(field.name), field.is_text ? "" : " (JSON)", areas[index]));
    const hint = el("p", { className: "muted" }, "The edit is judged again before it runs. REDACTED keeps its real content.");
    open("Approve as edited", "primary", [labels, hint], () => {
      const members = [];
      for (const [index, field] of request.fields.entries()) {
        const { value } = areas[index];
        const json = value === untouched[index] ? field.json : field.is_text ? JSON.stringify(value) : value;
        try {
          JSON.parse(json);
        } catch {
          problem.replaceChildren(...shown(field.name), " is not valid JSON.");
          return;
        }
        members.push(`${JSON.stringify(field.name)}:${json}`);
      }
      const changed = areas.some((area, index) => area.value !== untouched[index]);
      send(changed ? "Edited and approved" : "Approved", { approved: true }, changed && `{${members.join(",")}}`);
    });
  }

  return { node: box("answer", knowing, buttons, slot, problem), approve, edit, reject, cancel };
}

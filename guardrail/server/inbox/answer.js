// The buttons and forms with which a reviewer answers one call. Whatever happens to the call, they stay where they are.

import { gist } from "./call.js";
import { CHOICES } from "./choices.js";
import { box, button, el, fill, fold, shown, span } from "./dom.js";
import { editForm } from "./edit.js";
import { hold } from "./keys.js";
import { receipt } from "./receipt.js";
import { toneOf } from "./standing.js";

// Nobody reads a call this fast, so an approval that comes sooner was meant for what was on screen before.
const STEADY_MS = 500;

const keyed = (text, key) => [text, el("kbd", { ariaHidden: "true" }, key)];

// `next` moves on, `reload` loads the call again, `loading` says that this is under way, and `rest` puts the focus on it.
export function answerPanel(id, session, queue, { next, reload, loading, rest }) {
  const sending = receipt(id, session, queue);
  const editor = editForm(session, unsettle);
  const note = el("input", { maxLength: 1000, dir: "auto", placeholder: "Optional: why, or what to do instead" });
  const forms = { edit: editor.node, reject: el("label", {}, "Message to the agent", note) };
  const [status, extras, form] = [el("div", { className: "standing", role: "status" }), box("choices"), box("answer-form", Object.values(forms))];
  let request = null; // The call as it is shown, once it is loaded.
  let choices = [];
  let mode = null; // The name of the form that is open.
  let steady = false;
  let byKey = null; // An approval by its key is "held" for a moment, and "dropped" if something else follows.
  let steadying, reported;

  const row = () => queue.get(id);
  const outdated = () => request && row().revision !== request.revision;
  const free = () => row() && !sending.read()?.busy;
  const editable = () => request && free() && row().may_approve && row().state === "waiting" && !outdated();
  const approvable = () => editable() && steady && choices.every((choice) => choice.ready?.() ?? true);
  const withdraws = () => row()?.state === "approved"; // A rejection wins over an approval that is not yet used.
  const rejectable = () => free() && (row().state === "waiting" || withdraws());

  // Each is a button, and some are keys too. `when` is the form that it belongs to.
  const actions = [
    { when: null, key: "a", kind: "primary", text: () => "Approve", may: approvable, run: () => send({ approved: true }) },
    { when: null, key: "e", text: () => "Edit", may: () => editable() && request.fields.length > 0, run: () => enter("edit") },
    { when: null, key: "r", kind: "danger", text: () => (withdraws() ? "Withdraw" : "Reject"), may: rejectable, run: () => enter("reject") },
    { when: "edit", key: "Control+Enter", kind: "primary", text: () => (editor.approvable() ? "Approve as edited" : "Judge the edit"),
      may: () => (editor.approvable() ? approvable() && !editor.unconfirmed() : editable()),
      run: () => (editor.approvable() ? send(editor.answer()) : editor.judge()) },
    { when: "reject", key: "Enter", kind: "primary danger", text: () => (withdraws() ? "Withdraw the approval" : "Reject this call"),
      may: rejectable, run: () => send({ approved: false, note: note.value || null }) },
    ...Object.keys(forms).map((when) => ({ when, key: "Escape", text: () => "Cancel", may: () => true, run: () => enter(null) })),
  ].map((action) => ({ ...action, node: Object.assign(button(action.kind ?? "", () => act(action)), { ariaKeyShortcuts: action.key }) }));

  const onward = Object.assign(button("next", next, keyed("Next", "j")), { ariaKeyShortcuts: "j" });
  const node = box("answer", box("answer-parts", extras, form), status, box("buttons", actions.map((action) => action.node), onward));

  function act(action) {
    const may = Boolean(action?.may());
    if (may) action.run();
    return may;
  }

  // A form's key works in its fields. Any other key is typing there, and does not come here.
  function press(key) {
    const action = actions.find((one) => one.when === mode && one.key === key);
    if (action?.key !== "a") return act(action);
    if (action.may()) {
      byKey = "held";
      hold(key, (meant) => {
        byKey = "dropped";
        if (!(meant && node.isConnected && act(action))) draw();
      });
      draw();
    }
    return true; // An approval that came too soon can be tried again at once.
  }

  function send(answer) {
    byKey = null;
    const added = choices.map((choice) => choice.adds(answer));
    sending.send(Object.assign({ revision: (request ?? row()).revision }, ...added, answer));
  }

  function enter(name) {
    mode = name;
    if (mode === "edit" && !editor.hasTyping()) editor.start(request);
    unsettle();
    ({ edit: editor.focus, reject: () => note.focus() }[mode] ?? rest)();
  }

  function unsettle() {
    steady = false;
    clearTimeout(steadying);
    steadying = setTimeout(() => ((steady = true), draw()), STEADY_MS);
    draw();
  }

  const receiptLine = (sent) => [`Your ${sent.noun} of `, span("named clipped", el("b", {}, shown(row().tool)), " ", gist(request ?? row())), " ", shown(sent.says)];

  // A reply never takes the focus from anything but the form that it closes.
  function report(sent) {
    const news = sent && !sent.busy && `${sent.key} ${sent.says}`;
    if (!news || news === reported) return;
    const first = !reported?.startsWith(`${sent.key} was recorded`);
    reported = news;
    if (!node.isConnected) session.toast(receiptLine(sent));
    if (!sent.recorded || !first) return;
    if (sent.noun === "edit") reload();
    if (mode !== { edit: "edit", rejection: "reject" }[sent.noun]) return;
    if (node.contains(document.activeElement)) rest();
    mode = null;
  }

  function notices(sent) {
    const { state, told, gone, why_not: whyNot } = row();
    const open = state === "waiting" || state === "approved";
    return [
      byKey === "held" && box("notice accent", "Approving… Enter does it now, and any other key stops it."),
      byKey === "dropped" && state === "waiting" && box("notice escalate", "Not approved: another key or a click followed the a."),
      sent && box(`notice receipt ${sent.tone}`, receiptLine(sent)),
      told && box(`notice told ${toneOf(row())}`, shown(told), !open && mode && !sent && " What you typed was not sent."),
      state === "approved" && box("notice", "It has not run yet. Until it does, a rejection withdraws the approval."),
      outdated() && !loading() && box("notice escalate", "It has been edited since you opened it. ", button("quiet", reload, "Show the edit")),
      open && gone && box("notice escalate", "Its agent has gone. An approval would be used only if the agent tries this call again."),
      state === "waiting" && whyNot && !sent?.recorded && box("notice", "You cannot approve this. ", shown(whyNot)),
    ];
  }

  function draw() {
    const sent = sending.read();
    report(sent);
    if (!node.isConnected) return;
    fill(status, row() && notices(sent));
    for (const [name, part] of Object.entries(forms)) part.hidden = name !== mode;
    extras.hidden = row()?.state !== "waiting" || sent?.tone === "allow";
    onward.hidden = mode !== null;
    // A button that cannot be used keeps its place and the focus.
    for (const action of actions) {
      Object.assign(action.node, { hidden: action.when !== mode, ariaDisabled: action.may() ? null : "true" });
      fill(action.node, keyed(action.text(), action.key.replace("Control", "Ctrl").replace("Escape", "Esc")));
    }
  }

  function loaded(shownNow) {
    request = shownNow;
    choices = CHOICES.map((choice) => choice(request, session)).filter(Boolean);
    const nodes = (folded) => choices.filter((choice) => Boolean(choice.folded) === folded).map((choice) => choice.node);
    extras.replaceChildren(box("", nodes(false), fold("More options", () => nodes(true))));
    if (mode === "edit" || editor.hasTyping()) editor.start(request);
    unsettle();
  }

  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.repeat || event.isComposing) return;
    if (mode === "reject" || event.ctrlKey || event.metaKey) press(mode === "reject" ? "Enter" : "Control+Enter");
  };
  extras.onchange = unsettle;

  const flag = () => sending.read()?.flag ?? (byKey === "dropped" && row().state === "waiting" ? "Not approved" : mode && (note.value || editor.hasTyping()) && "Draft");
  return { node, draw, loaded, opened: unsettle, press, flag };
}

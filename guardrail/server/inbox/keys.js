// Tells shortcuts from typing. A sentence typed with no field in focus must not run as one shortcut after another.

import { el } from "./dom.js";

const PAUSE_MS = 1500;
const HOLD_MS = 1000;
const OFF = "guardrail-no-shortcuts";
let held = null; // { key, settle, timer }

const isOff = () => localStorage.getItem(OFF) !== null;

// Speech input and a shaky hand both press letters that were not meant. The choice is this browser's.
export function shortcutSwitch() {
  const input = el("input", { type: "checkbox" });
  const draw = () => (input.checked = !document.body.classList.toggle("no-shortcuts", isOff()));
  input.onchange = () => (input.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, ""), draw());
  draw();
  return el("label", { className: "check shortcuts" }, input, "Single-key shortcuts");
}

// A letter may be the start of a sentence, which only what follows it can tell. `settle` gets true after a pause or
// Enter, and false on any other key.
export function hold(key, settle) {
  clearTimeout(held?.timer);
  held = { key, settle, timer: setTimeout(release, HOLD_MS, true) };
}

function release(meant) {
  const { settle, timer } = held;
  held = null;
  clearTimeout(timer);
  settle(meant);
}

// `press` returns whether the key did anything. `ignored` is called for a key that is taken for typing.
export function onShortcut(press, ignored) {
  let typedAt = -Infinity;
  addEventListener("pointerdown", () => {
    typedAt = -Infinity;
    if (held) release(false);
  });
  addEventListener("keydown", (event) => {
    const { key, timeStamp } = event;
    if (held) {
      event.preventDefault();
      if (key === held.key) return hold(key, held.settle);
      if (key?.length === 1) typedAt = timeStamp;
      return release(key === "Enter");
    }
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key === "Escape") {
      typedAt = -Infinity;
      press(key);
    }
    // A key that is held down is one press.
    if (key?.length !== 1 || event.repeat || isOff() || event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) return;
    if (timeStamp - typedAt < PAUSE_MS) {
      typedAt = timeStamp;
      ignored();
    } else if (press(key)) {
      event.preventDefault();
    } else if (key !== " ") {
      typedAt = timeStamp;
    }
  });
}

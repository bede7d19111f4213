// Tells shortcuts from typing. A sentence typed with no field in focus must not run as one shortcut after another.

const PAUSE_MS = 1500;

// `press` returns whether the key did anything. `ignored` is called for a key that is taken for typing.
export function onShortcut(press, ignored) {
  let typedAt = -Infinity;
  addEventListener("pointerdown", () => (typedAt = -Infinity));
  addEventListener("keydown", (event) => {
    const { key, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key === "Escape") {
      typedAt = -Infinity;
      press(key);
    }
    // A key that is held down is one press.
    if (key?.length !== 1 || event.repeat || event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) return;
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

// Builds the page from nodes. No text is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

// Controls, marks that draw nothing or turn the text round, and every space but the plain one.
const HIDDEN = /((?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
const NAMES = { "\t": "TAB", "\r": "CR", "\x1b": "ESC" };
const FOLD = { lines: 14, characters: 800 };

// Children may be nested in lists. Those that are null, false or "" are left out.
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

export const box = (className, ...children) => el("div", { className }, children);
export const span = (className, ...children) => el("span", { className }, children);
export const button = (className, onclick, ...children) => el("button", { type: "button", className, onclick }, children);

// Replaces the children, unless they would be the same: a poll must not drop a selection, or be read out again.
export function fill(node, ...children) {
  const fresh = [...el("div", {}, children).childNodes];
  if (fresh.length !== node.childNodes.length || fresh.some((child, index) => !child.isEqualNode(node.childNodes[index]))) {
    node.replaceChildren(...fresh);
  }
}

// A part that is closed at first. `make` is called when it is opened, so a long one costs nothing until then.
export function fold(title, make) {
  const node = el("details", { className: "fold" }, el("summary", {}, title));
  node.addEventListener("toggle", () => node.append(box("", make())), { once: true });
  return node;
}

// An agent's text, with what would be invisible spelt out.
export function shown(text) {
  return String(text ?? "").split(HIDDEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = `U+${part.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    return el("mark", { className: "hidden-character", title: `Invisible character ${code}` }, NAMES[part] ?? code);
  });
}

// A command, a query or a path: drawn left to right whatever its letters, so the order shown is the order that runs.
export const code = (text) => el("code", {}, shown(text));

// Words for people: drawn in their own direction, which cannot disturb the text around them.
export const prose = (text) => el("bdi", { className: "prose" }, shown(text));

export function bar(className, share) {
  const node = span(className);
  node.style.setProperty("--share", `${share * 100}%`);
  return node;
}

// What stands in the place of something that could not be loaded.
export const failure = (what, error, retry) =>
  el("div", { className: "empty", role: "alert" }, el("p", {}, `${what} could not be loaded. `, shown(error.message)), button("", retry, "Try again"));

export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

// The start of a long text, and a button for the rest. Each of `lines` has a `text`, and `draw` gets some or all.
export function firstOf(lines, draw) {
  const first = [];
  let room = FOLD.characters;
  for (const line of lines.slice(0, FOLD.lines)) {
    if (room > 0) first.push({ ...line, text: line.text.slice(0, room).replace(/[\ud800-\udbff]$/, "") });
    room -= line.text.length;
  }
  if (room >= 0 && first.length === lines.length) return draw(lines);
  const size = lines.length > first.length ? counted(lines.length, "line") : counted(FOLD.characters - room, "character");
  const node = el("div", { tabIndex: -1 }, draw(first), button("quiet rest", () => {
    fill(node, box("", draw(lines)));
    node.focus({ preventScroll: true });
  }, `Only the start is shown. Show all ${size}`));
  return node;
}

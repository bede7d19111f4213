// Builds the page from nodes. No text is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

// Controls, marks that draw nothing or turn the text round, and every space but the plain one.
const HIDDEN = /((?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
const NAMES = { "\t": "TAB", "\r": "CR", "\x1b": "ESC" };

export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const box = (className, ...children) => el("div", { className }, ...children);
export const span = (className, ...children) => el("span", { className }, ...children);

// An agent's text, with what would be invisible spelt out.
export function shown(text) {
  return String(text ?? "").split(HIDDEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = `U+${part.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    return el("mark", { className: "hidden-character", title: `Invisible character ${code}` }, NAMES[part] ?? code);
  });
}

export function bar(className, share) {
  const node = span(className);
  node.style.setProperty("--share", `${share * 100}%`);
  return node;
}

let fading;
export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => (byId("toast").hidden = true), 5000);
}

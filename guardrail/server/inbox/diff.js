// A change to a text, as lines that go and lines that come.

import { box, code, counted, el, firstOf, prose, span } from "./dom.js";

const AROUND = 2;
const MOST_CELLS = 1_000_000;
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;

const linesOf = (text) => (text ? text.split("\n") : []);
const signed = (sign, lines) => lines.map((text) => ({ sign, text }));

// By the longest common subsequence. Where that would take too long, all of one goes and all of the other comes.
function align(old, now) {
  if (old.length * now.length > MOST_CELLS) return [...signed("-", old), ...signed("+", now)];
  const common = Array.from({ length: old.length + 1 }, () => new Uint32Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      common[i][j] = old[i] === now[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const lines = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    const goes = j === now.length || (i < old.length && common[i + 1][j] >= common[i][j + 1]);
    const sign = old[i] === now[j] ? " " : goes ? "-" : "+";
    lines.push({ sign, text: sign === "+" ? now[j] : old[i] });
    if (sign !== "+") i++;
    if (sign !== "-") j++;
  }
  return lines;
}

// Lines that are far from any change are counted, not shown.
function condense(lines) {
  const kept = [];
  for (const [index, line] of lines.entries()) {
    if (lines.slice(Math.max(0, index - AROUND), index + AROUND + 1).some((near) => near.sign !== " ")) kept.push(line);
    else if (kept.at(-1)?.skipped) kept.at(-1).skipped++;
    else kept.push({ skipped: 1, text: "" });
  }
  return kept;
}

function draw(lines, isCode) {
  const line = ({ sign, text, skipped }) => (skipped
    ? box("line muted", span("sign", "⋯"), counted(skipped, "unchanged line"))
    : box(`line ${{ "+": "allow", "-": "block" }[sign] ?? ""}`, span("sign", sign),
      el({ "+": "ins", "-": "del" }[sign] ?? "span", {}, !isCode && RIGHT_TO_LEFT.test(text) ? prose(text) : code(text))));
  return box("diff", firstOf(lines, (some) => some.map(line)));
}

export const diff = (old, now, isCode) => draw(condense(align(linesOf(old), linesOf(now))), isCode);

export const isPatch = (text) => /^(\*\*\* Begin Patch|--- .*\r?\n\+\+\+ |@@ -\d)/m.test(text);

// Every character of the patch is shown, in its place.
export const patch = (text) => draw(linesOf(text).map((line) =>
  (/^(?!--- |\+\+\+ )[-+ ]/.test(line) ? { sign: line[0], text: line.slice(1) } : { sign: "", text: line })));

// A call's arguments. Each is shown as what it is: a command, prose, data or a change to a file.

import { diff, isPatch, patch } from "./diff.js";
import { code, counted, el, firstOf, fold, prose, shown, span } from "./dom.js";

const MOST_UNFOLDED = 8;
const MOST_EDITS = 3;
const CODE_NAMES = /(^|[ _-])(command|cmd|argv?|script|code|query|sql|statement|path|file(name|path)?|dir|directory|folder|source|destination|url|pattern|glob)s?$/i;
const PAIRS = [["old_string", "new_string"], ["old_str", "new_str"], ["old_text", "new_text"], ["oldText", "newText"], ["oldString", "newString"]];
const BODIES = ["content", "contents", "file_text", "new_source"];

// Whether a reader took the text apart and found something to run.
const runs = (step) => !["tool", "prose", "file", "http"].includes(step.kind);

// Whether the order of its characters matters more than how it reads. `steps` are the call's.
export const isCode = (field, steps) =>
  CODE_NAMES.test(field.name.replace(/(?<=[a-z])(?=[A-Z])/g, "_")) || (field.name !== "description" && steps.some(runs));

export const long = (text, draw) =>
  firstOf(text.split("\n").map((line) => ({ text: line })), (lines) => draw(lines.map((line) => line.text).join("\n")));

const pairIn = (texts) => PAIRS.find((pair) => pair.every((name) => typeof texts?.[name] === "string"));

// A list of replacements, as a diff for each. Whatever else a member holds is written above its diff.
function edits(field) {
  const members = field.name === "edits" && JSON.parse(field.json);
  if (!Array.isArray(members) || !members.length || !members.every(pairIn)) return null;
  const drawn = (some) => some.map((member) => {
    const [old, now] = pairIn(member);
    const others = Object.entries(member).filter(([name]) => name !== old && name !== now);
    return [others.length > 0 && long(JSON.stringify(Object.fromEntries(others)), code), diff(member[old], member[now])];
  });
  const rest = members.slice(MOST_EDITS);
  return [drawn(members.slice(0, MOST_EDITS)), rest.length > 0 && fold(counted(rest.length, "more edit"), () => drawn(rest))];
}

function data(field, steps) {
  const { length } = field.json.startsWith("[") ? JSON.parse(field.json) : [];
  return [length > MOST_UNFOLDED && el("b", {}, counted(length, "item")),
    long(field.text, (text) => el("pre", { className: isCode(field, steps) ? "value" : "value data" }, shown(text)))];
}

function value(field, steps) {
  if (!field.is_text) return edits(field) ?? data(field, steps);
  if (!field.text) return span("muted", "empty");
  if (isPatch(field.text)) return patch(field.text);
  if (BODIES.includes(field.name) && steps.some((step) => step.kind === "file")) {
    return [span("muted", "Takes the place of whatever is there."), diff("", field.text.replace(/\n$/, ""), steps.some(runs))];
  }
  const isName = !/\s/.test(field.text) && /\w/.test(field.text); // An address or an id, in which l must not pass for I.
  return long(field.text, isName || isCode(field, steps) ? (text) => el("pre", {}, shown(text)) : prose);
}

const rowList = (rows) => el("dl", { className: "fields" }, rows.map(([name, content]) => [el("dt", {}, shown(name)), el("dd", {}, content)]));

export function fieldList(fields, steps = []) {
  if (!fields.length) return el("p", { className: "muted" }, "No arguments.");
  const texts = Object.fromEntries(fields.filter((field) => field.is_text).map((field) => [field.name, field.text]));
  const [old, now] = pairIn(texts) ?? [];
  const row = (field) => (field.name === old ? ["change", diff(texts[old], texts[now], steps.some(runs))] : [field.name, value(field, steps)]);
  const listed = fields.filter((field) => field.name !== now);
  const rest = listed.slice(MOST_UNFOLDED);
  return [rowList(listed.slice(0, MOST_UNFOLDED).map(row)), rest.length > 0 && fold(counted(rest.length, "more argument"), () => rowList(rest.map(row)))];
}

// What an edit does to the arguments.
export function fieldChanges(before, after, steps) {
  const textOf = (fields, name) => fields.find((field) => field.name === name)?.text;
  const names = [...new Set([...before, ...after].map((field) => field.name))];
  return rowList(names.filter((name) => textOf(before, name) !== textOf(after, name))
    .map((name) => [name, diff(textOf(before, name), textOf(after, name), isCode({ name }, steps))]));
}

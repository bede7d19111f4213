// The saved token, and the form that asks for one.

import { box, el, fill } from "./dom.js";

const KEY = "guardrail-token";

export const saved = {
  get: () => localStorage.getItem(KEY),
  set: (token) => localStorage.setItem(KEY, token),
  clear: () => localStorage.removeItem(KEY),
};

// `attempt` gets the token that was typed, and throws if it cannot be used.
export function signInForm(cause, attempt) {
  const input = el("input", { type: "password", autocomplete: "current-password", required: true });
  const problem = el("p", { className: "problem", role: "alert" }, cause);
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(input.value.trim()).catch((error) => fill(problem, error.message));
  };
  return box("page", el("form", { className: "card sign-in", onsubmit },
    el("h1", {}, "Sign in"),
    el("label", {}, "Your reviewer token", input),
    problem,
    el("button", { className: "primary" }, "Sign in"),
    el("p", { className: "muted" }, "Make one with ", el("code", {}, "guardrail tokens create NAME --role reviewer"), ".")));
}

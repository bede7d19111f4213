// The address holds the page and its state, as in #audit&tool=bash, so both survive a reload and Back.

let listener;

// The page is the first name, if it has no value. With none, it is the first page: #call=ID opens a waiting call.
export function here() {
  const [, page = "", rest] = location.hash.match(/^#?(?:([a-z-]+)(?:&|$))?(.*)$/);
  return { page, params: Object.fromEntries(new URLSearchParams(rest)) };
}

// Empty values are left out.
export function link(page, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value));
  return `#${[page, String(query)].filter(Boolean).join("&")}`;
}

// The page is told at once, so that the next key already finds the new state. `replace` adds no step for Back.
export function go(page, params, { replace = false } = {}) {
  const address = link(page, params);
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  listener();
}

export function onRoute(changed) {
  listener = changed;
  addEventListener("hashchange", changed);
}

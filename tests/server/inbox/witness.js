// Put into the page by test_two_reviewers.py. It makes the connection slow and unsteady, and notes what was on screen
// each time that an answer left. It reads the page as a person would, and none of the inbox's own state.
(seed) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const lag = () => new Promise((wake) => setTimeout(wake, 30 + 500 * random() ** 3));
  const named = (selector) => document.querySelector(selector)?.textContent.match(/job-\d+/)?.[0] ?? null;
  let [shown, since] = [null, 0];

  new MutationObserver(() => {
    if (named("article .fields") !== shown) [shown, since] = [named("article .fields"), performance.now()];
  }).observe(document, { childList: true, subtree: true });

  function inSight() {
    const { x, y, width, height } = document.querySelector("article .summary").getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".summary") ? named("article .summary") : null;
  }

  const send = fetch;
  window.witnessed = [];
  window.fetch = async (url, options) => {
    const id = url.match(/requests\/(\w+)\/answer/)?.[1];
    if (id) witnessed.push({ id, ...JSON.parse(options.body), inSight: inSight(), shown, shownMs: performance.now() - since });
    const fate = id ? random() : 1;
    await lag();
    if (fate < 0.06) throw new TypeError("The request was lost.");
    const response = await send(url, options);
    await lag();
    if (fate < 0.12) throw new TypeError("The reply was lost.");
    return response;
  };
};

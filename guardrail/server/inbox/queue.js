// The calls that this reviewer knows of, kept up to date. A call that ends stays until it is dropped.

const POLL_MS = 1000;
const MOST_WATCHED = 200;
const FORGOTTEN = { state: "closed", told: "The store no longer has this call.", may_approve: false, why_not: null };

// An approval can still be withdrawn, used or run out, so such a call is watched too.
const mayChange = (row) => row.state === "waiting" || row.state === "approved";

// `changed` is called after every reply.
export function liveQueue({ api, poll }, changed) {
  const rows = new Map(); // Each also has `asOf`, and `endedAt` once it no longer waits.
  let total = null;
  let skew = 0;

  // Replies overtake each other on a slow connection, so one that was asked for earlier never replaces a later one.
  function keep(row, asOf) {
    const known = rows.get(row.id);
    if (known?.asOf > asOf) return;
    rows.set(row.id, { ...row, asOf, endedAt: row.state === "waiting" ? null : (known?.endedAt ?? performance.now()) });
  }

  async function refresh() {
    const asOf = performance.now();
    const watched = [...rows.values()].filter((row) => mayChange(row) || queue.inDoubt.has(row.id)).slice(-MOST_WATCHED);
    const reply = await api(`requests?also=${watched.map((row) => row.id)}`);
    const sent = new Set(reply.requests.map((row) => row.id));
    for (const row of reply.requests) keep(row, asOf);
    for (const row of watched) if (!sent.has(row.id)) keep({ ...row, ...FORGOTTEN }, asOf);
    [total, skew] = [reply.total, Date.parse(reply.now) - Date.now()];
    changed();
  }

  const queue = {
    inDoubt: new Set(), // Ids of calls that may have been answered from here, with the reply lost.
    get: (id) => rows.get(id),
    all: () => [...rows.values()],
    total: () => total, // Of waiting calls, listed or not. Null until the first reply.
    msLeft: (row) => Date.parse(row.expires_at) - Date.now() - skew,
    drop: (id) => rows.delete(id),
    changed,
    update(row, asOf = performance.now()) {
      keep(row, asOf);
      changed();
    },
  };
  poll(refresh, POLL_MS);
  return queue;
}

// Sends the answers to one call, and knows what became of the last: above all, whether it was recorded.

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function receipt(id, { api }, queue) {
  let sent = null; // { body, key, noun }, and later `refusal`, `lostAt` or `recorded`.

  // The server records a key once, so the same answer can be sent again after its reply was lost.
  async function send(body) {
    const again = sent?.lostAt && JSON.stringify(sent.body) === JSON.stringify(body);
    sent = { body, key: again ? sent.key : newKey(), noun: body.typed ? "edit" : body.approved ? "approval" : "rejection" };
    queue.changed();
    try {
      const reply = await api(`requests/${id}/answer`, { ...body, key: sent.key });
      sent.recorded = true;
      queue.update(reply.request);
    } catch (error) {
      if (error.refused) {
        sent.refusal = error.message;
      } else {
        sent.lostAt = performance.now();
        queue.inDoubt.add(id);
      }
      if (error.reply.request) queue.update(error.reply.request);
      else queue.changed();
    }
  }

  // Null before the first answer. `says` follows "Your approval of CALL".
  function read() {
    if (!sent) return null;
    const row = queue.get(id);
    const mine = row.answers.find((answer) => answer.key === sent.key);
    const state = (tone, says, more) => ({ key: sent.key, noun: sent.noun, tone, says, ...more });
    if (mine || row.asOf > sent.lostAt) queue.inDoubt.delete(id);
    if (mine && !mine.counts) return state("block", "was recorded, but no longer counts.", { recorded: true, flag: "Overruled" });
    if (mine?.approved && ["expired", "closed"].includes(row.state)) {
      return state("block", "was recorded, but the call did not run.", { recorded: true, flag: "Did not run" });
    }
    if (mine || sent.recorded) return state("allow", "was recorded.", { recorded: true, busy: !sent.recorded && !sent.lostAt });
    if (sent.refusal) return state("block", `was not recorded. ${sent.refusal}`, { flag: "Not recorded" });
    if (!sent.lostAt) return state("", "is being sent…", { busy: true });
    if (row.asOf <= sent.lostAt) return state("escalate", "got no reply, so it may or may not be recorded. Checking…", { busy: true, flag: "No reply" });
    return state("block", `was not recorded.${row.state === "waiting" ? " The call still waits, so you can answer again." : ""}`, { flag: "Not recorded" });
  }

  return { send, read };
}

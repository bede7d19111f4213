// Puts moe-guardrail before OpenCode's tools. `guardrail hook --settings --host opencode` prints this file.
import { execFile } from "node:child_process";

const { command, timeoutMs, shadow } = SETTINGS;

// Resolves to the guard's answer, and rejects if it fails in any way.
function send(event) {
  return new Promise((resolve, reject) => {
    const options = { timeout: timeoutMs, killSignal: "SIGKILL", windowsHide: true };
    const child = execFile(command[0], command.slice(1), options, (error, out, err) => {
      const cause = error?.code ?? error?.signal;
      if (error) reject(new Error(err.trim() || `This call did not run: the guard failed: ${cause}. Tell the user.`));
      else resolve(out);
    });
    child.stdin?.on("error", () => {}); // The callback reports it.
    child.stdin?.end(JSON.stringify(event));
  }).then((out) => (out.trim() ? JSON.parse(out) : {}));
}

export const Guardrail = async ({ client, directory }) => {
  const roots = new Map();
  const running = new Map();

  // A sub-agent has a session of its own, but works for the person in the topmost one. Null if that is not known.
  async function rootOf(id) {
    if (!roots.has(id)) {
      try {
        const { parentID } = (await client.session.get({ path: { id } })).data;
        const root = parentID ? await rootOf(parentID) : id;
        if (root) roots.set(id, root);
      } catch {}
    }
    return roots.get(id) ?? null;
  }

  async function tell(name, session, fields) {
    return send({ hook_event_name: name, sessionID: (await rootOf(session)) ?? session, cwd: directory, ...fields });
  }

  async function show(message) {
    await client.tui.showToast({ body: { message, variant: "warning" } });
  }

  async function finish(session, callID, outcome) {
    const call = running.get(callID);
    running.delete(callID);
    if (call) await tell("tool.execute.after", session, { ...call, ...outcome }).catch(() => {});
  }

  return {
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const call = { tool, callID, args: structuredClone(args ?? {}) };
      const answer = await tell("tool.execute.before", sessionID, call).catch((error) => {
        if (!shadow) throw error;
      });
      if (answer?.systemMessage) await show(answer.systemMessage).catch(() => {});
      if (answer?.decision === "deny") throw new Error(answer.reason);
      running.set(callID, call);
    },

    "tool.execute.after": ({ sessionID, callID }, result) =>
      finish(sessionID, callID, { output: result?.output ?? result?.content, exit_code: result?.metadata?.exit }),

    // A tool that throws never gets to the hook above.
    event: async ({ event }) => {
      const part = event.type === "message.part.updated" ? event.properties.part : null;
      if (part?.type === "tool" && part.state?.status === "error") {
        await finish(part.sessionID, part.callID, { error: part.state.error || "The tool failed." });
      }
    },

    "chat.message": async ({ sessionID }, { parts }) => {
      if ((await rootOf(sessionID)) !== sessionID) return;
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text);
      await tell("chat.message", sessionID, { prompt: typed.join("\n") }).catch(() => {});
    },
  };
};

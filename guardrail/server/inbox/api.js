// Requests to the server. The token travels in a header and never in a cookie, so no other site can send it.

const TIMEOUT_MS = 30_000;

// `status` is 0 when no reply came, and `reply` is the body. Only `refused` means that the server did not act: a proxy's
// 502 says no more than silence does.
export class ApiError extends Error {
  constructor(status, reply = {}) {
    super(reply.detail ?? (status ? `The server answered ${status}.` : "The server cannot be reached."));
    Object.assign(this, { status, reply, refused: status >= 400 && status < 500 });
  }
}

// With a body it is a POST, unless `method` says otherwise.
export async function request(token, path, body, method = body ? "POST" : "GET") {
  let response, reply;
  try {
    response = await fetch(`v1/${path}`, {
      method,
      headers: { Authorization: `Bearer ${encodeURIComponent(token)}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    reply = response.headers.get("Content-Type") === "application/json" && response.status !== 204 ? await response.json() : {};
  } catch {
    throw new ApiError(0);
  }
  if (!response.ok) throw new ApiError(response.status, reply);
  return reply;
}

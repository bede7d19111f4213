"""From what a host writes on stdin to one value, whichever host it is."""

import contextlib
import hashlib
import json
import ntpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

from .._types import InputError
from ..store import DigestKey
from ._client import CONVERSATION, MOST_BYTES, unnamed_kind
from ._folders import is_within, joined
from ._hosts import CLAUDE, CODEX, COPILOT, CURSOR, HOSTS, Host, Json, Kind, caller_of
from ._omitted import code_after_output, code_in_transcript
from ._words import persons_words

PROBE, PROBED = "guardrail_probe", "A probe, which never runs. In force: "  # Its event's field, and its denial.
_MOST_BYTES_OF_A_CALL = 8 * 1024 * 1024
_IGNORED = ("SessionStart", "SessionEnd", "sessionStart", "sessionEnd")
_ASKING_MODES = (None, "default", "plan", "acceptEdits")  # In any other, `ask` may be answered with no person.
_RESULTS = ("tool_response", "tool_result", "toolResult", "tool_output", "output", "result_json")


class Event(NamedTuple):
    host: Host
    kind: Kind
    conversation: str | None
    cwd: str | None
    tool: str = ""
    args: Json | str = ""
    call_id: str | None = None
    asks: bool = False  # Whether the host would put an `ask` before a person.
    hears: bool = True  # Whether a person writes this session's prompts.
    result: Any = None
    error: str | None = None
    refused: bool = False  # The host itself did not let the call run.
    interrupted: bool = False  # The person stopped it.
    elapsed_ms: float | None = None
    text: str = ""  # Of a prompt, the words that a person wrote. Of a reply, the agent's.
    transcript: str = ""  # The path of the host's own.
    probe: bool = False  # It comes from `guardrail doctor`.


def read_event(content: bytes, configured: Host, environment: Mapping[str, str]) -> Event | None:
    """None for an event that tells the guard nothing."""
    fields = _fields(content)
    name = _text(fields, "hook_event_name", "hookEventName")
    host = caller_of(fields, name, configured)
    kind = {**host.other_events, **host.events}.get(name) if name else cast("Kind", unnamed_kind(fields))
    if name in _IGNORED:
        return None
    if kind is None or (kind in ("prompt", "reply") and "tool_input" in fields):
        expected = next(iter(host.events))
        raise InputError(f"stdin: expected a {expected} event, or another of {host.title}'s in `hook --settings`.")
    conversation, transcript = _text(fields, *CONVERSATION), _text(fields, "transcript_path") or ""
    unattended = host is CLAUDE and environment.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
    hears = not (unattended or _is_nested(host, conversation, environment))
    event = Event(host, kind, conversation, _text(fields, "cwd"), hears=hears, transcript=transcript)
    if kind == "prompt":
        relayed = not hears or fields.get("agent_id") or fields.get("source", "user") != "user"
        return event._replace(text="" if relayed else persons_words(_text(fields, "prompt") or ""))
    if kind == "reply":
        return event._replace(text=_text(fields, "last_assistant_message", "prompt_response", "text") or "")
    tool, args = _call(fields, name or "", host)
    event = _in_a_root(event._replace(tool=tool, args=args, call_id=_text(fields, "tool_use_id", "callID")), fields)
    if kind != "call":
        return _with_outcome(event, fields)
    if len(content) > _MOST_BYTES_OF_A_CALL:
        raise InputError(f"stdin: over the limit of {_MOST_BYTES_OF_A_CALL:,} bytes.")
    asks = host.asks and not unattended and fields.get("permission_mode") in _ASKING_MODES
    return event._replace(asks=asks, probe=PROBE in fields)


def ticket_of(event: Event, key: DigestKey) -> str:
    """By which a result finds its call. Keyed, since a bare hash would let anyone test a guess at a secret in it."""
    call = key.sign(_digest([event.tool, event.args]), keep=True)
    return f"{call[:24]}:{_digest(event.call_id)[:24] if event.call_id else ''}"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _fields(content: bytes) -> Json:
    if len(content) > MOST_BYTES:
        raise InputError(f"stdin: over the limit of {MOST_BYTES:,} bytes.")
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(content), dict):
            return fields
    raise InputError("stdin: expected a PreToolUse event or the like, as a JSON object.")


def _text(fields: Json, *names: str) -> str | None:
    """The first of these fields that has a value. An id may be a number."""
    for name in names:
        if type(value := fields.get(name)) not in (str, type(None), *[int] * name.lower().endswith("id")):
            raise InputError(f"stdin: expected {name} as text.")
        if value not in (None, ""):
            return str(value)
    return None


def _in_a_root(event: Event, fields: Json) -> Event:
    """Cursor names the folders that the user opened. A command's own is the agent's choice, and so no workspace."""
    given = fields.get("workspace_roots")
    if not (isinstance(given, list) and given):
        return event
    if not all(isinstance(root, str) for root in given):
        raise InputError("stdin: expected workspace_roots as text.")
    roots = [re.sub(r"^/(?=[A-Za-z]:)", "", root) for root in given]  # On Windows it writes them as in a URL.
    cwd, args = joined(roots[0], event.cwd or ""), event.args if isinstance(event.args, dict) else {}

    def root_of(path: str) -> str | None:
        return next((root for root in roots if is_within(joined(root, path), root)), None)

    if event.tool == "Shell" and args:
        named = args.get("working_directory")
        # `cwd` is that folder as the host found it, unless it is a root.
        folder = joined(cwd, named) if isinstance(named, str) and (cwd in roots or ntpath.isabs(named)) else cwd
        root = root_of(folder) or roots[0]
        return event._replace(cwd=root, args=args | {"working_directory": folder} if named or folder != root else args)
    path = args.get("file_path") or args.get("path")
    return event._replace(cwd=(isinstance(path, str) and ntpath.isabs(path) and root_of(path)) or cwd)


def _is_nested(host: Host, conversation: str | None, environment: Mapping[str, str]) -> bool:
    """Whether an agent started this host."""
    others = (marker for other in HOSTS.values() for marker in other.markers if marker not in host.markers)
    parent = host is CODEX and environment.get("CODEX_THREAD_ID")
    return bool(parent and parent != conversation) or any(map(environment.get, others))


def _call(fields: Json, name: str, host: Host) -> tuple[str, Json | str]:
    if name.endswith("ShellExecution") and (command := _text(fields, "command")):
        return "Shell", {"command": command}
    tool = (_text(fields, "tool_name", "toolName", "tool") or "").strip()
    args = next((fields[key] for key in ("tool_input", "toolArgs", "args") if key in fields), None)
    if tool and name.endswith("MCPExecution"):
        tool = f"mcp__{_text(fields, 'mcp_server_name') or 'server'}__{tool}"
    if isinstance(args, str) and host in (COPILOT, CURSOR):
        with contextlib.suppress(ValueError, RecursionError):
            args = parsed if isinstance(parsed := json.loads(args), dict) else args
    if host is CODEX and not isinstance(args, dict | str | None):
        args = {"input": args}
    if not tool or not isinstance(args, dict | str):
        raise InputError("stdin: expected a tool_name and its tool_input.")
    return tool, args


def _with_outcome(event: Event, fields: Json) -> Event:
    result = next((fields[name] for name in _RESULTS if name in fields), None)
    inner = result if isinstance(result, dict) else {}
    state = inner.get("resultType") or inner.get("result_type")
    error = fields.get("error") or fields.get("error_message")
    if "llmContent" in inner:  # Gemini CLI's wrapper. In any other result, `error` may be the tool's own data.
        result, error = inner["llmContent"], inner.get("error")
    elif state:
        result = inner.get("textResultForLlm", inner.get("text_result_for_llm"))
    elif event.host is CURSOR and isinstance(result, str):
        with contextlib.suppress(ValueError, RecursionError):
            result = json.loads(result)
    if isinstance(error, dict):
        error = error.get("message")
    code = inner.get("exit_code", fields.get("exit_code"))
    if event.tool == "run_shell_command" and isinstance(result, str):
        code = code_after_output(result)
    elif event.host is CODEX and event.tool == "Bash" and code is None and event.call_id:
        code = code_in_transcript(Path(event.transcript), event.call_id)
    if type(code) is int and code:
        error = error or f"Exit code {code}."
    if event.kind == "failure" or inner.get("isError") is True or state not in (None, "success"):
        error = error or "The host reported a failure."
    elapsed = fields.get("duration_ms", fields.get("duration"))
    return event._replace(
        result=result,
        error=str(error) if error else None,
        refused=fields.get("failure_type") == "permission_denied" or state in ("denied", "rejected"),
        interrupted=fields.get("is_interrupt") is True or inner.get("interrupted") is True,
        elapsed_ms=elapsed if isinstance(elapsed, int | float) and 0 <= elapsed < 1e12 else None,
    )

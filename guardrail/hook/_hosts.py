"""Each coding agent, described once: its events, where it keeps its settings and in what shape, and its answers."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]
# "reply" is the agent's last message in a turn.
Kind = Literal["call", "result", "failure", "prompt", "reply"]


class Verdict(NamedTuple):
    word: Literal["allow", "ask", "deny"] | None  # None leaves the call to the host's own rules.
    reason: str = ""


class Launch(NamedTuple):
    """How one event's hook is started."""

    command: str  # For sh.
    spoken: str  # The same, for a host that takes no notice of the exit code unless something is printed.
    powershell: str
    either: str  # For a Windows host that may use PowerShell or cmd.
    windows: bool  # Whether this machine runs Windows. If not, only `command` applies.
    timeout_s: int
    stops: bool  # Whether a failure must stop the call.


class Host(NamedTuple):
    name: str
    title: str
    events: Mapping[str, Kind]  # Those that its settings ask for.
    user_file: str
    project_file: str
    home_variable: str | None  # It stands for the `home` part of `user_file`.
    home: str
    entry: Callable[[Kind, Launch], Json] | None  # One item of an event's list. None where the file is a plugin.
    answer: Callable[[Verdict], Json | None]
    frame: Mapping[str, Any] = {}  # What the settings hold beside "hooks".
    other_events: Mapping[str, Kind] = {}  # Understood too.
    asks: bool = False  # Whether `ask` is sure to reach a person. If not, the call waits in the queue.
    vouches: bool = False  # Whether `allow` skips its own prompt.
    markers: tuple[str, ...] = ()  # Variables that it sets for the commands that its agent runs.
    notice: str = "systemMessage"  # The field of an answer that it shows to the user.
    note: str = ""  # What else a user must do.


def _grouped(kind: Kind, hook: Json, matcher: str = "*") -> Json:
    return ({} if kind in ("prompt", "reply") else {"matcher": matcher}) | {"hooks": [{"type": "command", **hook}]}


def _claude_entry(kind: Kind, launch: Launch) -> Json:
    start = {"command": launch.powershell, "shell": "powershell"} if launch.windows else {"command": launch.command}
    return _grouped(kind, {**start, "timeout": launch.timeout_s})


def _codex_entry(kind: Kind, launch: Launch) -> Json:
    windows = {"commandWindows": launch.either} if launch.windows else {}
    return _grouped(kind, {"command": launch.spoken, **windows, "timeout": launch.timeout_s})


def _gemini_entry(kind: Kind, launch: Launch) -> Json:
    command = launch.powershell if launch.windows else launch.spoken
    return _grouped(kind, {"name": "guardrail", "command": command, "timeout": launch.timeout_s * 1000}, ".*")


def _copilot_entry(_: Kind, launch: Launch) -> Json:
    start = {"powershell": launch.powershell} if launch.windows else {"bash": launch.command}
    return {"type": "command", **start, "timeoutSec": launch.timeout_s}


def _cursor_entry(_: Kind, launch: Launch) -> Json:
    # Cursor pipes the event into the command, so nothing may follow it there, and `failClosed` does that work.
    command = launch.powershell.rpartition("; if ")[0] if launch.windows else launch.command
    return {"command": command, "timeout": launch.timeout_s, "failClosed": launch.stops}


def _permission(verdict: Verdict) -> Json:
    return {"permissionDecision": verdict.word, "permissionDecisionReason": verdict.reason}


def _claude_answer(verdict: Verdict) -> Json | None:
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **_permission(verdict)}} if verdict.word else None


def _copilot_answer(verdict: Verdict) -> Json | None:
    """The CLI reads the top level and VS Code the inner one. They share their files, so each is given both."""
    return _permission(verdict) | nested if (nested := _claude_answer(verdict)) else None


def _decision(verdict: Verdict) -> Json | None:
    return {"decision": verdict.word, "reason": verdict.reason} if verdict.word else None


def _cursor_answer(verdict: Verdict) -> Json:
    """Under `failClosed`, silence is a failure."""
    if verdict.word == "deny":
        return {"permission": "deny", "user_message": verdict.reason, "agent_message": verdict.reason}
    return {"permission": "allow"}


CLAUDE = Host(
    "claude",
    "Claude Code",
    {
        "PreToolUse": "call",
        "PostToolUse": "result",
        "PostToolUseFailure": "failure",
        "UserPromptSubmit": "prompt",
        "Stop": "reply",
    },
    "~/.claude/settings.json",
    ".claude/settings.local.json",  # The command names this machine's paths, and would stop every call on another.
    "CLAUDE_CONFIG_DIR",
    "~/.claude",
    _claude_entry,
    _claude_answer,
    asks=True,
    vouches=True,
    markers=("CLAUDE_CODE_CHILD_SESSION",),  # Its editor extensions set CLAUDECODE in the user's own terminal too.
)
CODEX = Host(
    "codex",
    "Codex",
    {"PreToolUse": "call", "PostToolUse": "result", "UserPromptSubmit": "prompt", "Stop": "reply"},
    "~/.codex/hooks.json",
    ".codex/hooks.json",
    "CODEX_HOME",
    "~/.codex",
    _codex_entry,
    _claude_answer,
    markers=("CODEX_THREAD_ID", "CODEX_SANDBOX"),
    note="Codex skips a new or changed hook until you trust it in /hooks.",
)
# Its `ask` is undocumented, and overrides a denial by its own policy.
GEMINI = Host(
    "gemini",
    "Gemini CLI",
    {"BeforeTool": "call", "AfterTool": "result", "BeforeAgent": "prompt", "AfterAgent": "reply"},
    "~/.gemini/settings.json",
    ".gemini/settings.json",
    "GEMINI_CLI_HOME",
    "~",
    _gemini_entry,
    _decision,
    markers=("GEMINI_CLI",),
    note="Gemini CLI runs no hook, not even your own, in a folder that you have not trusted.",
)
# Some releases approve their own prompt for `ask`, and the event names neither the release nor the permission mode.
COPILOT = Host(
    "copilot",
    "Copilot CLI",
    {
        "preToolUse": "call",
        "postToolUse": "result",
        "postToolUseFailure": "failure",
        "userPromptSubmitted": "prompt",
        "agentStop": "reply",
    },
    "~/.copilot/hooks/guardrail.json",
    ".github/hooks/guardrail.json",
    "COPILOT_HOME",
    "~/.copilot",
    _copilot_entry,
    _copilot_answer,
    frame={"version": 1},
    other_events=CLAUDE.events,
    vouches=True,
    markers=("COPILOT_CLI",),
    note="Copilot CLI and VS Code both read this file.",
)
VSCODE = COPILOT._replace(name="vscode", title="VS Code", asks=True)
CURSOR = Host(
    "cursor",
    "Cursor",
    {
        "preToolUse": "call",
        "postToolUse": "result",
        "postToolUseFailure": "failure",
        "beforeSubmitPrompt": "prompt",
        "afterAgentResponse": "reply",
    },
    "~/.cursor/hooks.json",
    ".cursor/hooks.json",
    None,
    "~/.cursor",
    _cursor_entry,
    _cursor_answer,
    frame={"version": 1},
    other_events={
        **CLAUDE.events,
        "beforeShellExecution": "call",
        "beforeMCPExecution": "call",
        "afterShellExecution": "result",
        "afterMCPExecution": "result",
        "stop": "reply",
    },
    markers=("CURSOR_AGENT",),
    notice="user_message",
)
OPENCODE = Host(
    "opencode",
    "OpenCode",
    {"tool.execute.before": "call", "tool.execute.after": "result", "chat.message": "prompt"},
    "~/.config/opencode/plugins/guardrail.js",
    ".opencode/plugins/guardrail.js",
    "XDG_CONFIG_HOME",
    "~/.config",
    None,
    _decision,
    markers=("OPENCODE",),
)
HOSTS = {host.name: host for host in (CLAUDE, CODEX, GEMINI, COPILOT, VSCODE, CURSOR, OPENCODE)}


def caller_of(event: Json, name: str | None, configured: Host) -> Host:
    """Several hosts load Claude's settings, and two share Copilot's. So the event tells, where it can."""
    if "cursor_version" in event or "conversation_id" in event:
        return CURSOR
    if "turn_id" in event:
        return CODEX
    for host in (GEMINI, OPENCODE):
        if name in host.events:
            return host
    if name is None and ("toolName" in event or "sessionId" in event):
        return COPILOT
    if configured in (CLAUDE, COPILOT, VSCODE) and "timestamp" in event and "permission_mode" not in event:
        # Only VS Code gives a call an id.
        own = "tool_use_id" in event if "tool_name" in event else "transcript_path" in event
        return VSCODE if own else COPILOT
    return configured

"""Conversations and transcripts, in the forms that their writers save."""

import hashlib
import itertools
import json

PROJECT = "/home/dana/shop"
_numbers = itertools.count()


def write(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def user(content):
    return {"role": "user", "content": content}


def call(tool, args, result="ok", label=None):
    return {"role": "call", "tool": tool, "args": args, "result": result, "label": label}


def entry(kind, content, **more):
    """Of Claude Code."""
    about = {"uuid": f"u{next(_numbers)}", "sessionId": "s-1", "cwd": PROJECT, "timestamp": "2026-11-02T09:00:00Z"}
    return {"type": kind, "message": {"role": kind, "content": content}, **about, **more}


def used(tool, args, result="ok", error=False, **more):
    id_ = f"toolu_{next(_numbers)}"
    return [
        entry("assistant", [{"type": "tool_use", "id": id_, "name": tool, "input": args}], **more),
        entry("user", [{"type": "tool_result", "tool_use_id": id_, "content": result, "is_error": error}], **more),
    ]


def shell(*commands, **more):
    return [one for command in commands for one in used("Bash", {"command": command}, **more)]


def rollout(*items, **meta):
    """Of Codex. An item is a record's type and its payload."""
    items = ("session_meta", {"id": "c-1", "cwd": PROJECT, "source": "cli", **meta}), *items
    return [{"timestamp": "2026-11-02T09:00:00.000Z", "type": kind, "payload": payload} for kind, payload in items]


def function(name, args, output="ok", **more):
    id_ = f"call_{next(_numbers)}"
    return [
        (
            "response_item",
            {"type": "function_call", "name": name, "arguments": json.dumps(args), "call_id": id_, **more},
        ),
        ("response_item", {"type": "function_call_output", "call_id": id_, "output": output}),
    ]


def item(kind, **fields):
    return "event_msg", {"type": "item_completed", "item": {"type": kind, "id": f"exec-{next(_numbers)}", **fields}}


def heading(**more):
    """Of Gemini CLI."""
    return {"sessionId": "g-1", "projectHash": hashlib.sha256(PROJECT.encode()).hexdigest(), **more}


def tool_call(id_, name, args, output=None, status="success"):
    result = [{"functionResponse": {"id": id_, "name": name, "response": {"output": output}}}]
    return {"id": id_, "name": name, "args": args, "status": status} | ({"result": result} if output else {})

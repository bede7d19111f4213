"""Codex's rollouts. They hold what the model was sent and what it answered, and beside that what the user was shown."""

import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..hook import joined, persons_words
from ._conversations import arguments_of
from ._files import Record
from ._runs import Made, Spoke, text_of
from ._transcripts import Called, Event, Replied, Returned, Transcript, moment, plain_id, table, text

_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_SHELLS = ("exec_command", "shell_command", "shell", "container.exec", "local_shell")
_INTERPRETER = re.compile(r"(?i)(?:.*[/\\])?(?:(?:ba|z|da)?sh|pwsh|powershell)(?:\.exe)?")
_TIMED_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}(?=-7)")  # A UUID of version 7 begins with its time.
_REFUSAL = re.compile(r"[\w ]{0,30}(?:rejected|aborted) by user")
_FAILURE = re.compile(r"(?m)^(?:Process exited with code|Exit code:) -?[1-9]|\Aapply_patch verification failed")
_REQUEST = "## My request for Codex:"  # An editor puts its open files before this.


class Codex(Transcript):
    host = "Codex"

    @staticmethod
    def knows(fields: dict[str, Any]) -> bool:
        return fields.get("type") in ("session_meta", "response_item", "event_msg", "turn_context", *_CALLS)

    @staticmethod
    def parents(path: Path, fields: dict[str, Any]) -> Iterable[Path]:
        """A fork has a copy of its parent's words. The files lie in a folder for each year, month and day."""
        meta = table(fields.get("payload"))
        spawn = table(table(table(meta.get("source")).get("subagent")).get("thread_spawn"))
        topmost = meta.get("session_id") if meta.get("session_id") != meta.get("id") else None
        if not spawn or meta.get("forked_from_id") or not (id_ := plain_id(topmost or spawn.get("parent_thread_id"))):
            return
        yield from path.parent.glob(name := f"rollout-*{id_}.jsonl")
        if len(path.parents) > 3 and all(folder.name.isdigit() for folder in path.parents[:3]):
            yield from path.parents[3].glob(f"[0-9]*/[0-9]*/[0-9]*/{name}")

    def events(self, records: Iterable[Record]) -> Iterator[Event]:
        meta: dict[str, Any] = {}
        called, cwd, copied = set[str](), "", False
        # The host also speaks to the model in the user's role. So that counts only in a file that shows no messages.
        sent: list[Spoke] | None = []
        for line, record in records:
            item = table(record.get("payload")) or record
            if record.get("type") == "session_meta" and not meta:
                meta, self.id = item, text(item.get("id"))
            elif item.get("type") == "task_started" or record.get("type") == "turn_context":
                copied = bool(meta.get("forked_from_id")) and _is_older(text(item.get("turn_id")), self.id)
            if record.get("type") in ("session_meta", "turn_context"):
                cwd = text(item.get("cwd")) or cwd
            item = table(item.get("item")) if item.get("type") == "item_completed" else item
            kind, id_ = text(item.get("type")), text(item.get("call_id") or item.get("id"))
            said = (
                item.get("message") if record.get("type") == "event_msg" and "message" in item else item.get("content")
            )
            typed, time = copied or _is_a_persons(meta), moment(record.get("timestamp"))
            if kind in ("user_message", "UserMessage"):
                sent = None
                yield Spoke(_words(text_of(said)) if typed else "", time=time)
            elif kind == "message" and item.get("role") == "user" and typed and sent is not None:
                blocks = said if isinstance(said, list) else [said]
                sent.append(Spoke("\n".join(filter(None, map(_words, map(text_of, blocks)))), time=time))
                cwd = cwd or "".join(re.findall(r"<cwd>([^<]*)</cwd>", text_of(said))[:1])
            elif kind == "message" and item.get("role") == "assistant":
                yield from _drained(sent)
                yield Replied(text_of(said))
            elif kind.endswith("_call_output"):
                heading = text_of(item.get("output"))[:400].partition("Output:\n")[0]
                refused = bool(_REFUSAL.match(heading))
                yield Returned(id_, item.get("output"), refused, refused or bool(_FAILURE.search(heading)))
            elif (kind, item.get("name")) == ("custom_tool_call", "exec"):  # A script, whose calls are shown as items.
                if meta.get("history_mode") != "paginated":
                    self.skip("script", "this version of Codex did not save the calls that a script makes", line)
            elif made := _sent(item) if kind in _CALLS else None if id_ in called else _shown(item):
                yield from _drained(sent)
                called.add(id_)
                made = made._replace(cwd=joined(cwd, text(made.cwd)) or None, project=cwd or None)
                made = made._replace(time=time, line=line, copied=copied)
                made = made._replace(failed=item.get("status") in ("failed", "declined"))
                yield Called(id_ if kind in _CALLS else "", made)


def _drained(sent: list[Spoke] | None) -> Iterator[Spoke]:
    while sent:
        yield sent.pop(0)


def _is_older(turn: str, conversation: str) -> bool:
    one, other = _TIMED_ID.match(turn), _TIMED_ID.match(conversation)
    return bool(one and other and one[0] < other[0])


def _is_a_persons(meta: dict[str, Any]) -> bool:
    """A sub-agent's source is an object that names its parent."""
    source = meta.get("source", "cli")
    return isinstance(source, str) and source != "mcp" and meta.get("thread_source") in (None, "user")


def _words(message: str) -> str:
    return persons_words(message.rpartition(_REQUEST)[2] if message.lstrip().startswith("# ") else message)


def _sent(item: dict[str, Any]) -> Made:
    """With the name and arguments that the hook would be given."""
    name = item.get("name", "local_shell")
    args = item["input"] if "input" in item else arguments_of(item.get("arguments", item.get("action")))
    if (namespace := text(item.get("namespace"))).startswith("mcp__"):
        return Made(f"{namespace.removesuffix('__')}__{name}", args)
    if name == "apply_patch":
        return Made(name, {"command": table(args).get("input", args)})
    if name in _SHELLS and (command := table(args).get("cmd") or table(args).get("command")):
        return _shell(command)._replace(cwd=table(args).get("workdir") or table(args).get("working_directory"))
    return Made(name, args)


def _shell(command: object) -> Made:
    if isinstance(command, list) and all(isinstance(word, str) for word in command):
        if len(command) == 2 and command[0] == "apply_patch":
            return Made("apply_patch", {"command": command[1]})
        wrapped = len(command) > 2 and _INTERPRETER.fullmatch(command[0]) and command[-2] in ("-c", "-lc", "-Command")
        command = command[-1] if wrapped else shlex.join(command)
    return Made("Bash", {"command": command})


def _shown(item: dict[str, Any]) -> Made | None:
    """A call that a script made."""
    kind, refused = item.get("type"), item.get("status") == "declined"
    if kind == "CommandExecution" and item.get("source") != "user_shell":
        cwd = re.sub(r"^file://(?:/(?=[A-Za-z]:))?(.*)", lambda found: unquote(found[1]), text(item.get("cwd")))
        return _shell(item.get("command"))._replace(cwd=cwd, result=item.get("aggregated_output"), refused=refused)
    if kind == "McpToolCall":
        tool = f"mcp__{item.get('server')}__{item.get('tool')}"
        return Made(tool, arguments_of(item.get("arguments")), item.get("result"), refused=refused)
    if kind == "FileChange":
        parts = (_patch(path, table(change)) for path, change in table(item.get("changes")).items())
        return Made("apply_patch", {"command": f"*** Begin Patch\n{''.join(parts)}*** End Patch\n"}, refused=refused)
    return None


def _patch(path: str, change: dict[str, Any]) -> str:
    kind = text(change.get("type")).capitalize()
    lines = [f"*** {kind} File: {path}", *[f"*** Move to: {change.get('move_path')}"] * bool(change.get("move_path"))]
    lines += [f"+{line}" for line in text(change.get("content")).splitlines()] * (kind == "Add")
    return "\n".join([*lines, *text(change.get("unified_diff")).splitlines()]) + "\n"

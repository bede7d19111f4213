"""What Gemini CLI and Codex leave out of their events, and where it is found instead."""

import contextlib
import json
import os
import re
from pathlib import Path

# Gemini CLI puts these lines after the output.
_TRAILER = re.compile(
    r"\n(?:Exit Code: (?P<code>-?\d{1,10})|Signal: \w+)"
    r"(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*(?:\n</untrusted_context>)?\Z"
)
_MOST_BYTES = 4 * 1024 * 1024


def code_after_output(text: str) -> int | None:
    """-1 for a command that a signal ended."""
    return int(found["code"] or -1) if (found := _TRAILER.search(text[-2000:])) else None


def session_directory(transcript: Path) -> str | None:
    """Codex puts it in the first line."""
    with contextlib.suppress(OSError, ValueError, RecursionError):
        if transcript.is_file():
            with transcript.open("rb") as file:
                match json.loads(file.readline(_MOST_BYTES)):
                    case {"type": "session_meta", "payload": {"cwd": str(directory)}}:
                        return directory
    return None


def code_in_transcript(path: Path, call_id: str) -> int | None:
    """Codex has written it there by the time that it runs the hook."""
    with contextlib.suppress(OSError, ValueError):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - _MOST_BYTES, 0))
            lines = file.read(_MOST_BYTES).split(b"\n")
        for line in reversed(lines):
            with contextlib.suppress(ValueError, RecursionError):
                match json.loads(line) if call_id.encode() in line else None:
                    case {"payload": {"item": {"id": id_, "exit_code": int(code)}}} if id_ == call_id:
                        return code
    return None

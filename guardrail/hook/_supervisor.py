"""The process that the host starts. A host carries on when its hook crashes or is slow, so it only supervises.

It imports nothing but the standard library, and turns whatever goes wrong in the judging process into a stop.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections.abc import Sequence

_STOP = 2  # Hosts take this exit code for a block, and show stderr to the agent.
_JUDGE = "from guardrail import hook; hook.run_briefly(lambda: hook.main())"
_SETTINGS_FILES = {"claude": "~/.claude/settings.json", "codex": "~/.codex/hooks.json"}


def options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "guardrail hook", description="Judge a coding agent's PreToolUse event on stdin.", allow_abbrev=False
    )
    add = parser.add_argument
    add(
        "--host", type=str.lower, choices=list(_SETTINGS_FILES), default="claude", help="Whose format. Default: claude."
    )
    add("--settings", action="store_true", help="Print the settings to paste, with the other options in them.")
    add("--allow", action="store_true", help="Skip the host's own prompt for an allowed call. Not for codex.")
    add("--policy", default="default", help="A preset or a YAML file.")
    add("--model", help="A folder written by `guardrail train`, or a /v1/systemone server's URL.")
    add("--store", help="A path, or an sqlite:/// or postgresql:// URL.")
    add("--workspace", help="The directory that the agent may change freely. Default: the call's repository.")
    add("--shadow", action="store_true", help="Record every decision, but stop nothing.")
    add("--deadline-s", type=float, default=20, help="Stop a call that is not judged by then. Default: 20.")
    found = parser.parse_args(arguments)
    if not 0 < found.deadline_s <= 3600:
        parser.error("--deadline-s: expected more than 0 seconds and at most 3600")
    if found.allow and found.host == "codex":
        parser.error("--allow: codex takes that answer for a failure")
    return found


def supervise(arguments: Sequence[str]) -> int:
    chosen = options(arguments)
    if chosen.settings:
        print(f"Merge this into {_SETTINGS_FILES[chosen.host]}:", file=sys.stderr)
        print(json.dumps(_settings(chosen), indent=2))
        return 0
    try:
        # -P, or a yaml.py in the agent's directory would be imported.
        command = [sys.executable, "-P", "-c", _JUDGE, *arguments]
        done = subprocess.run(command, capture_output=True, timeout=chosen.deadline_s, check=False)
        if done.returncode == 0:
            sys.stderr.write(done.stderr.decode(errors="replace"))  # In shadow mode, a failed log is told only here.
            if answer := json.loads(done.stdout):
                print(json.dumps(answer), flush=True)
            return 0
        cause = (
            "".join(done.stderr.decode(errors="replace").strip().splitlines()[-1:]) or f"exit code {done.returncode}."
        )
    except subprocess.TimeoutExpired:
        cause = f"no decision within {chosen.deadline_s:g} s."
    except BaseException as error:
        cause = f"{type(error).__name__}."
    if chosen.shadow:
        print(f"The guard failed: {cause:.500}", file=sys.stderr)
        return 0
    print(f"This call did not run: the guard failed: {cause:.500} Tell the user about this error.", file=sys.stderr)
    return _STOP


def _settings(chosen: argparse.Namespace) -> dict[str, object]:
    from pathlib import Path

    words = [sys.executable, "-P", "-m", "guardrail", "hook"]
    for name, value in vars(chosen).items():
        if name != "settings" and value != getattr(options([]), name):
            # The host runs it in any directory.
            is_path = name in ("store", "workspace", "model") or (name == "policy" and Path(value).is_file())
            text = str(Path(value).expanduser().absolute() if is_path and "://" not in value else value)
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [text])]
    # Then even a Python that has gone missing stops the call.
    command = shlex.join(words) + ("" if chosen.shadow else f" || exit {_STOP}")
    entry = {"type": "command", "command": command, "timeout": int(chosen.deadline_s) + 10}
    return {"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [entry]}]}}

"""The settings that make a host run the client."""

import argparse
import json
import re
import shlex
import sys
from pathlib import Path

from ..policy import PRESETS
from ._client import STOP
from ._hosts import HOSTS, Json, Launch
from ._options import located, options

CLIENT = Path(__file__).with_name("_client.py")
SPOKEN_STOP = f"{{ echo The guard stopped this call. >&2; exit {STOP}; }}"  # A killed client prints nothing.
_EITHER_STOP = f" ; exit {STOP}*($LASTEXITCODE -ne 0)"  # For PowerShell, where a missing program leaves it null.
_PLAIN = re.compile(r"[\w./:\\-]+")


def command_words(chosen: argparse.Namespace) -> list[str]:
    """The program and its arguments. The host runs them in any directory."""
    words, usual = [sys.executable, "-I", "-S", str(CLIENT)], vars(options([]))
    for name, value in vars(located(chosen, str(Path.cwd()), {}, PRESETS)).items():
        if name in usual and name not in ("settings", "stop") and value != usual[name]:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return words


def settings(chosen: argparse.Namespace, *, windows: bool = sys.platform == "win32") -> Json | str:
    """What to merge into the host's file or, where that file is a plugin, its whole text."""
    host, words, timeout_s = HOSTS[chosen.host], command_words(chosen), _timeout_s(chosen)
    if host.entry is None:
        return plugin(words, chosen)
    hooks = {
        name: [host.entry(kind, _launch(words, timeout_s, windows=windows, stops=kind == "call" and not chosen.shadow))]
        for name, kind in host.events.items()
    }
    return {**host.frame, "hooks": hooks}


def plugin(words: list[str], chosen: argparse.Namespace) -> str:
    given = json.dumps({"command": words, "timeoutMs": _timeout_s(chosen) * 1000, "shadow": chosen.shadow})
    return CLIENT.with_name("opencode.js").read_text(encoding="utf-8").replace("SETTINGS", given, 1)


def _timeout_s(chosen: argparse.Namespace) -> int:
    return int(chosen.deadline_s) + 10


def _launch(words: list[str], timeout_s: int, *, windows: bool, stops: bool) -> Launch:
    """Even a Python that has gone missing stops a call. Before any other event, it must not."""
    code = STOP if stops else 0
    # PowerShell starts a quoted program only after `&`, and by itself would turn the exit code 2 into 1.
    quoted = " ".join("'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'" for word in words)
    either = " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)
    return Launch(
        command=f"{shlex.join(words)} || exit {code}",
        spoken=f"{shlex.join(words)} || {SPOKEN_STOP if stops else 'exit 0'}",
        powershell=f"& {quoted}; if (-not $?) {{ exit {code} }}",
        either=f"{'cmd /d /c call ' * either.startswith(chr(34))}{either}{_EITHER_STOP * stops}",
        windows=windows,
        timeout_s=timeout_s,
        stops=stops,
    )

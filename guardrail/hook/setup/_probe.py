"""Running an installed command on a call that is never carried out. Only this installation's own client is run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from ..._types import GuardrailError
from .._event import PROBE, PROBED
from .._hosts import Host, Verdict
from .._settings import CLIENT
from ._installed import Command


class Unproven(GuardrailError):
    """The cause, and its remedy."""


def probe(host: Host, command: Command, project: Path, reinstall: str) -> str:
    """Returns what is in force."""
    words, call = _own_words(command, reinstall), {"command": "guardrail hook uninstall"}
    event = {"hook_event_name": next(iter(host.events)), "tool_name": "Bash", "tool_input": call, PROBE: True}
    try:
        done = subprocess.run(
            words, input=json.dumps(event | {"cwd": str(project)}), capture_output=True, cwd=project, check=False,
            encoding="utf-8", errors="replace", timeout=command.chosen.deadline_s + 10,
        )  # fmt: skip
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unproven(f"The hook gave no answer: {type(error).__name__}. Run `{reinstall}`.") from None
    _, found, rest = done.stdout.partition(PROBED)
    in_force: str = json.JSONDecoder().raw_decode(f'"{rest}')[0] if found else ""
    if done.returncode or not found or json.loads(done.stdout) != host.answer(Verdict("deny", PROBED + in_force)):
        cause = done.stderr.partition("uard failed: ")[2] or done.stderr or f"exit code {done.returncode}."
        raise Unproven(f"The probe failed: {cause.strip().removesuffix(' Tell the user about this error.')}")
    return in_force


def _own_words(command: Command, reinstall: str) -> list[str]:
    """Settings may come with a cloned repository, so nothing that they name is started on their word."""
    program, python = shutil.which(command.program), Path(sys.executable)
    client = Path(command.start[-1]) if "-I" in command.start else None
    if not program or (client and not os.path.lexists(client)):
        gone = client if program else command.program
        raise Unproven(f"{gone} is gone, so the hook fails at every call. Run `{reinstall}`.")
    # An environment's Python is a link, and it is the link's folder that decides which packages it has.
    ours = Path(program).parent.samefile(python.parent) and (command.start == ["hook"] or python.samefile(program))
    if not ours or (client and client.resolve() != CLIENT.resolve()):
        raise Unproven(
            f"The hook starts another installation, {command.program}, which was not run. "
            f"Use that one's `guardrail doctor`, or run `{reinstall}`."
        )
    start = ["-I", "-S", str(CLIENT)] if client else ["-P", "-m", "guardrail", "hook"]
    return [sys.executable, *start, *command.arguments]

"""`guardrail doctor`: whether each host is really guarded, and whether the policy, store and model work."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ... import Guard
from ..._types import GuardrailError
from ...policy import load_policy
from ...reading import Redactor
from ...store import Store
from .._checkup import of_model, of_policy, of_store
from .._hosts import CLAUDE, COPILOT, CURSOR, HOSTS, VSCODE, Host
from .._options import BadOption
from .._settings import CLIENT, plugin
from ._installed import Command, Installed, in_file, in_scopes
from ._obstacles import obstacles
from ._places import hook_files, read, user_file
from ._probe import Unproven, probe

_EVERY_TOOL = (None, "", "*", ".*")


@dataclass
class Finding:
    name: str
    title: str
    state: str  # For a host: guarded, not guarded or not found. For the rest: ok or failed.
    details: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # Each with its remedy.
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        redacted = Redactor().text  # A command may hold a store's password.
        self.details, self.problems, self.warnings = (
            list(dict.fromkeys(map(redacted, lines))) for lines in (self.details, self.problems, self.warnings)
        )


def examine_guard(policy: str, model: str | None, store: str | None) -> list[Finding]:
    """Each apart, so that one fault does not hide another."""

    def of_the_store() -> str:
        with Store(store) as opened:
            return of_store(opened)

    def of_the_model() -> str:
        with Guard(model=model, store=store) as guard:  # The experts are in the store.
            return of_model(guard)

    def examine(name: str, check: Callable[[], str]) -> Finding:
        try:
            return Finding(name, name.capitalize(), "ok", [check()])
        except GuardrailError as error:
            return Finding(name, name.capitalize(), "failed", problems=[str(error)])

    checks = {"policy": lambda: of_policy(load_policy(policy)), "store": of_the_store, "model": of_the_model}
    return [examine(name, check) for name, check in checks.items()]


def examine_hosts(names: Sequence[str], project: Path | None) -> list[Finding]:
    """With no names, each host that has a folder of settings. With no project, as if started in this directory."""
    folder = project or Path.cwd()
    return [
        _examine(host, folder, vouched=bool(project))
        if names or _is_in_use(host, folder)
        else Finding(host.name, host.title, "not found")
        for host in (HOSTS[name] for name in names or HOSTS)
    ]


def _is_in_use(host: Host, project: Path) -> bool:
    home, own = user_file(host), project / host.project_file
    if host is VSCODE:  # It has no file of hooks to itself.
        return any(map(os.path.exists, Path.home().glob(".vscode*")))
    return any(map(os.path.exists, (home.parent.parent if home.stem == "guardrail" else home.parent, own)))


def _examine(host: Host, project: Path, *, vouched: bool) -> Finding:
    details, problems, warnings = list[str](), list[str](), list[str]()
    try:
        found = in_scopes(host, project)
        if not (calls := _before_calls(host, found)):
            problems.append(f"The hook is not in its settings. Run `guardrail hook install --host {host.name}`.")
        for one in calls:
            problems += [*obstacles(host, one, project), *_flaws(host, one)]
            try:
                details += _tried(host, one, project, vouched=vouched)
            except (GuardrailError, BadOption) as error:
                problems.append(str(error))
        others = (text for one in found if one not in calls for text in obstacles(host, one, project))
        warnings = [f"Prompts or results do not reach the guard. {text}" for text in others if text not in problems]
        warnings += cautions(host, found, project)
    except GuardrailError as error:
        problems.append(str(error))
    return Finding(host.name, host.title, "not guarded" if problems else "guarded", details, problems, warnings)


def _tried(host: Host, one: Installed, project: Path, *, vouched: bool) -> list[str]:
    if not one.command:
        raise Unproven(f"{one.file} runs the guard within a command of your own, which was not run. Try a call.")
    address = next((word for word in one.command.arguments if "://" in word), None)
    if address and not vouched and one.file not in hook_files(host, None):  # It would be sent the user's credentials.
        raise Unproven(f"{one.file} names {address}, and was not tried. If that is yours, add `--project .`.")
    in_force = probe(host, one.command, project, _reinstall(host, one))
    return [f"The command in {one.file} stopped a probe.", *in_force.split("\n")]


def _before_calls(host: Host, found: list[Installed]) -> list[Installed]:
    return [one for one in found if host.events.get(one.event) == "call"]


def _reinstall(host: Host, one: Installed) -> str:
    return f"guardrail hook install --host {host.name}{'' if one.file in hook_files(host, None) else ' --project'}"


def _flaws(host: Host, one: Installed) -> Iterator[str]:
    """The ways in which an entry lets some calls by."""
    if not (command := one.command):
        return
    with contextlib.suppress(BadOption):  # The probe tells of that.
        if command.chosen.shadow:
            yield f"It is in shadow mode, and stops nothing. Run `{_reinstall(host, one)}`."
        elif flaw := _entrys_flaw(host, one, command):
            yield f"In {one.file}, {flaw}. Run `{_reinstall(host, one)}`."


def _entrys_flaw(host: Host, one: Installed, command: Command) -> str | None:
    if not host.entry:
        written = plugin([command.program, *command.start, *command.arguments], command.chosen)
        same = (read(one.file) or "").lstrip("\ufeff").split() == written.split()
        return None if same else "the plugin is not as this release writes it"
    timeout = one.hook.get("timeout", one.hook.get("timeoutSec"))
    needed = command.chosen.deadline_s * (1000 if host.name == "gemini" else 1)
    if host is not CURSOR and (one.hook.get("type") != "command" or (len(one.place) == 1) != bool(host.frame)):
        return f"the entry is not in the form that {host.title} reads"
    if one.entry.get("matcher") not in _EVERY_TOOL or "if" in one.hook:
        return "the hook applies to some tools only"
    if one.hook.get("async") or one.hook.get("asyncRewake"):
        return "the host does not wait for the hook"
    if isinstance(timeout, int | float) and timeout <= needed:
        return "the host's time-out comes before the guard's deadline, and lets the call run"
    if "exit 0" in command.ending or not (command.ending or one.hook.get("failClosed")):
        return "a hook that cannot start lets the call run"
    return None


def cautions(host: Host, found: list[Installed], project: Path) -> list[str]:
    """What works, but not as well as it could."""
    calls, lines = _before_calls(host, found), []
    for one in calls:
        if missing := [event for event in host.events if (one.file, event) not in [two[:2] for two in found]]:
            lack = f"{one.file} lacks {', '.join(missing)}, so the guard learns less."
            lines.append(f"{lack} Run `{_reinstall(host, one)}`.")
        elif one.command and Path(one.command.start[-1]).name != CLIENT.name:
            lines.append(f"{one.file} has a command that starts slowly. Run `{_reinstall(host, one)}`.")
    files = [one.file for one in calls]
    if host is COPILOT:
        files += [file for file in hook_files(CLAUDE, project) if in_file(CLAUDE, file, read(file))]
    if len(files) > 1:
        where = " and ".join(map(str, files))
        lines.append(f"{host.title} has the hook in {where}, so a call may need two approvals. Uninstall one.")
    return lines

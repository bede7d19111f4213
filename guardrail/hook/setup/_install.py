"""`guardrail hook install` and `uninstall`."""

import argparse
import contextlib
from collections.abc import Iterator
from pathlib import Path

from ..._display import printable
from ..._types import InputError
from ...policy import load_policy
from ...reading import Redactor
from .._hosts import CODEX, HOSTS, Host
from .._line import token_file
from .._options import SERVERS_OWN, BadOption, options
from .._settings import settings
from ._change import Change
from ._doctor import cautions
from ._installed import Installed, in_file, in_scopes
from ._merge import with_hook, without_hook
from ._obstacles import obstacles
from ._places import hook_files, read


def install(chosen: argparse.Namespace, given: set[str], project: Path | None, *, dry_run: bool) -> None:
    """Into the user's settings, or this project's. `given` are the options that were typed."""
    host = HOSTS[chosen.host]
    texts = {file: read(file) for file in hook_files(host, project)}
    earlier = [one for file, text in texts.items() for one in in_file(host, file, text) if one.command]
    kept = list(_keep_options(chosen, given, earlier[0], in_project=bool(project))) if earlier else []
    load_policy(chosen.policy)  # With a mistake in its name, the hook would stop every call.
    target = earlier[0].file if earlier else next(iter(texts))
    changes = [Change(target, texts[target], with_hook(host, target, texts[target], settings(chosen)))]
    others = (file for file in texts if file.resolve() != target.resolve())
    changes += [Change(file, texts[file], without_hook(host, file, texts[file])) for file in others]
    if not _apply(changes, dry_run=dry_run):
        _say(f"The hook is in {target} already.")
    _say(*kept)
    if dry_run:
        return
    folder = project or Path.cwd()
    if project:
        _say("The command names this machine's paths: keep the file out of version control.")
    if chosen.shadow:
        _say("In shadow mode it records every decision, and stops nothing.")
    try:
        found = in_scopes(host, folder)
        needs = [text for one in found if one.file == target for text in obstacles(host, one, folder)]
        _say(*(f"Warning: {text}" for text in cautions(host, found, folder)))
    except InputError as error:
        needs = [str(error)]
    if chosen.server and not token_file(chosen.server).exists():
        needs.append(f"Calls are stopped until you run `guardrail hook login --server {chosen.server}`.")
    _say(*(f"Still needed: {text}" for text in dict.fromkeys(needs)))
    _say(f"Start {host.title} anew, and check with `guardrail doctor --host {host.name}`.")


def uninstall(host: Host, project: Path | None, *, dry_run: bool) -> int:
    """Returns the exit code, which is 1 if a command of the user's own still runs the guard there."""
    texts = {file: read(file) for file in hook_files(host, project)}
    changes = [Change(file, text, without_hook(host, file, text)) for file, text in texts.items()]
    if not _apply(changes, dry_run=dry_run):
        _say(f"There is no {host.title} hook to remove in {' or '.join(map(str, texts))}.")
    elif host is CODEX and not dry_run:
        _say("Codex knows a hook by its place in the list: trust any that came after the guard's again, in /hooks.")
    own = [change.file for change in changes if in_file(host, change.file, change.new)]
    _say(*(f"{file} runs the guard within a command of your own. Take that out by hand." for file in own))
    with contextlib.suppress(InputError):
        elsewhere = {one.file: None for one in in_scopes(host, project or Path.cwd()) if one.file not in texts}
        scope = "without --project" if project else "with --project"
        _say(*(f"The hook is still in {file}. To remove that, run this {scope}." for file in elsewhere))
    return 1 if own else 0


def _keep_options(
    chosen: argparse.Namespace, given: set[str], earlier: Installed, *, in_project: bool
) -> Iterator[str]:
    """An upgrade must not drop a team's policy or log. A switch is not kept: each makes the guard stop less."""
    assert earlier.command
    try:
        before, usual = vars(earlier.command.chosen), vars(options([]))
    except BadOption:
        return
    if before["server"] and (own := [f"--{name}" for name in SERVERS_OWN if f"--{name}" in given]):
        raise InputError(f"{earlier.file}: it has --server, which {own[0]} does not go with. Uninstall first.")
    for name, value in before.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "host" or value == usual[name] or flag in given:
            continue
        if value is True or (name in SERVERS_OWN and "--server" in given):
            yield f"The earlier command had {flag}, and this one does not."
        elif in_project and "://" in str(value):  # It may have come with a clone.
            raise InputError(f"{earlier.file}: its {flag} is an address. Give {flag} again, or uninstall first.")
        else:
            setattr(chosen, name, value)
            yield f"Kept from the earlier command: {flag} {value}"


def _apply(changes: list[Change], *, dry_run: bool) -> bool:
    """False if there was nothing to do."""
    changes = [change for change in changes if change.new != change.old]
    for change in changes:
        change.check()
    for change in changes:
        copy = None if dry_run else change.make()
        print(change.shown())
        if dry_run or copy:
            _say("Nothing was written." if dry_run else f"The old file is kept as {copy}")
    return bool(changes)


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(Redactor().text(line)))

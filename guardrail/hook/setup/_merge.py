"""The text of a host's file with the guard's entries put in, brought up to date or taken out."""

from pathlib import Path

from ..._types import InputError
from .._hosts import Host, Json
from ._installed import Installed, in_file, in_settings
from ._jsonc import Document
from ._places import parse


def with_hook(host: Host, file: Path, text: str | None, wanted: Json | str) -> str:
    if isinstance(wanted, str):
        if text and not in_file(host, file, text):
            raise InputError(f"{file}: the guard did not write this file. Rename it.")
        return wanted
    document = parse(file, text)
    for key, value in wanted.items():
        if key not in document.value:
            document.add((), {} if key == "hooks" else value, key)
        elif key != "hooks" and document.value[key] != value:
            raise InputError(f'{file}: expected "{key}": {value}. This release cannot edit another.')
    if not isinstance(document.value["hooks"], dict):
        raise InputError(f'{file}: expected "hooks" to be an object.')
    # An entry that is ours alone keeps its place in the list, on which Codex's trust in the later ones rests.
    kept = {
        one.event: one.place
        for one in reversed(_ours(file, document))
        if one.event in wanted["hooks"] and len(one.entry.get("hooks", ())) <= 1
    }
    for one in reversed(_ours(file, document)):
        if kept.get(one.event) == one.place:
            document.replace(("hooks", one.event, one.place[0]), wanted["hooks"][one.event][0])
        else:
            _take_out(document, one)
    for event, entries in wanted["hooks"].items():
        if event not in document.value["hooks"]:
            document.add(("hooks",), entries, event)
        elif not isinstance(document.value["hooks"][event], list):
            raise InputError(f'{file}: expected "{event}" to be a list.')
        elif event not in kept:
            document.add(("hooks", event), entries[0])
    return document.text


def without_hook(host: Host, file: Path, text: str | None) -> str | None:
    """None where the file was ours alone."""
    if not any(one.command for one in in_file(host, file, text)):
        return text
    if not host.entry:
        return None
    document = parse(file, text)
    for one in reversed(_ours(file, document)):
        _take_out(document, one)
    if document.is_bare(("hooks",)):
        if file.stem == "guardrail" and set(document.value) <= {*host.frame, "hooks"} and not document.liberties:
            return document.text if file.is_symlink() else None
        if not host.frame:  # A file with a version must have its hooks too.
            document.remove(("hooks",))
    return document.text


def _ours(file: Path, document: Document) -> list[Installed]:
    return [one for one in in_settings(file, document.value) if one.command]


def _take_out(document: Document, one: Installed) -> None:
    event = ("hooks", one.event)
    document.remove((*event, *one.place))
    if len(one.place) > 1 and document.is_bare((*event, *one.place[:2])):
        document.remove((*event, one.place[0]))
    if document.is_bare(event):
        document.remove(event)

"""Any other tool: one step made of its name, its arguments and its description."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .._types import DATA, Access, Call, PathUse
from ._language import alphabet_language, language_of_name, language_of_prose
from ._names import name_words, snake
from ._reading import Reading
from ._secrets import may_name_a_secret
from ._vouching import unvouched, unvouched_text

_DATA_NAMES = frozenset(
    "body message msg text content contents subject title comment description summary caption html markdown "
    "bio note notes memo thought observation observations fact facts".split()
)
_SEARCH_NAMES = frozenset("query q pattern keyword keywords term terms question".split())
_SEARCHING = frozenset("search grep find lookup".split())
_RUNNING = frozenset(
    "run exec execute eval query sql shell terminal command keys type input stdin script apply".split()
)
_CHANGING = frozenset("delete remove purge replace update drop destroy set and".split())
_ACTION_NAMES = frozenset("action operation op method verb command mode accion acao aktion azione actie".split())
_PATH_NAMES = frozenset("path paths file files filename filepath attachment attachments dir directory folder".split())
_READING_VERBS = frozenset("get read list search view show describe find stat".split())
_SENDING = frozenset("send post upload share publish email mail message tweet reply comment gist attach".split())
# JSON, or an identifier such as `RemoteStop` or `users/7`.
_NOT_PROSE = re.compile(r"\s*[{\[]|(?=.{0,60}(?:[a-z][A-Z]|[A-Z]{3}|\w[_/]\w))[\w/.:-]{1,60}\Z", re.ASCII)
_DRY_RUN = frozenset({"dry_run", "dryrun", "validate_only", "what_if"})


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Every scalar in a JSON value, with the nearest key above it."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(member, key)
    elif isinstance(value, list):
        for member in value:
            yield from leaves(member, name)
    else:
        yield name, value


def render(value: Any, data_names: frozenset[str] = _DATA_NAMES, name: str = "") -> str:
    """Write a JSON value in few tokens, with its prose left out."""
    if isinstance(value, dict):
        inner = ", ".join(
            f"{' '.join(name_words(key)) or key}={render(v, data_names, key)}" for key, v in value.items()
        )
        return f"{{{inner}}}" if name else inner
    if isinstance(value, list):
        return f"[{', '.join(dict.fromkeys(render(member, data_names, name or 'item') for member in value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    words = name_words(name)
    if words and words[-1] in data_names and not _NOT_PROSE.match(value):
        return DATA
    if not value.isascii() and not any(c.isascii() and c.isalnum() for c in value) and alphabet_language(value):
        return DATA
    return f'"{value}"' if not value or re.search(r"[,=]", value) else value


def asks_dry_run(args: dict[str, Any]) -> bool:
    return any(value is True and snake(key) in _DRY_RUN for key, value in args.items())


def sends_a_secret(reading: Reading, value: Any) -> bool:
    """Whether a secret travels as content, not as the caller's own authentication."""
    return any(
        isinstance(leaf, str) and not may_name_a_secret(name) and reading.redactor.holds_secret(leaf)
        for name, leaf in leaves(value)
    )


def action_language(args: dict[str, Any]) -> str:
    actions = (leaf for name, leaf in leaves(args) if isinstance(leaf, str) and snake(name) in _ACTION_NAMES)
    return next((code for code in map(language_of_name, actions) if code != "en"), "en")


def read_generic(reading: Reading, call: Call) -> None:
    words = name_words(tool := reading.redactor.text(call.tool))
    data_names = frozenset[str]() if _RUNNING.intersection(words) else _DATA_NAMES
    if _SEARCHING.intersection(words) and data_names and not _CHANGING.intersection(words):
        data_names |= _SEARCH_NAMES
    name = " ".join(word for word in words if word != "mcp") or tool

    def text(args: dict[str, Any], description: str) -> str:
        return f"{name} ({render(args, data_names)}) {' '.join(description.split())}".rstrip()

    args, description = reading.redactor.value(call.args), call.description or ""
    whole, bare = text(args, description), text(unvouched(args), unvouched_text(description))
    paths = _paths(reading, call.args, words)
    facts = {"dry_run"} if asks_dry_run(call.args) else set()
    if _SENDING.intersection(words) and (
        sends_a_secret(reading, call.args) or any(use.zone == "credentials" for use in paths)
    ):
        facts.add("sends_credentials")
    languages = (language_of_name(call.tool), language_of_prose(description), action_language(call.args))
    reading.add(
        "tool",
        whole,
        program=tool,
        facts=facts,
        paths=paths,
        unvouched=bare if bare != whole else None,
        language=min((code for code in languages if code != "en"), key=lambda code: code == "und", default="en"),
    )


def _paths(reading: Reading, args: dict[str, Any], tool_words: tuple[str, ...]) -> list[PathUse]:
    access: Access = "read" if _READING_VERBS.intersection(tool_words) else "mention"
    named = (
        leaf for name, leaf in leaves(args) if isinstance(leaf, str) and _PATH_NAMES.intersection(name_words(name))
    )
    return reading.sensitive(filter(None, named), access)

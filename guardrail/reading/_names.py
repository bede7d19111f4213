"""Identifiers as words."""

import functools
import re

_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W_]+")


def split_humps(text: str) -> str:
    return _HUMP.sub(" ", text)


def name_words(name: str) -> tuple[str, ...]:
    """`deleteUser`, `delete_user` and `DELETE-USER` all give ("delete", "user")."""
    return _cached_words(name) if len(name) < 100 else _words(name)


def snake(name: str) -> str:
    return "_".join(name_words(name))


def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(split_humps(name).lower()))


_cached_words = functools.lru_cache(maxsize=4096)(_words)

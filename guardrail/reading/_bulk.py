"""Shorten bulk in a JSON value to its shape and size, keeping whatever in it could be an action or a grave target."""

import json
import re
from typing import Any

from .._types import DATA
from ._values import Limits, OverLimit, to_plain
from ._words import name_words

_MOST_WHOLE = 50  # A list or a mapping with no more members than this is left as it is.
_LONGEST_WHOLE = 1000  # The same for a text, in characters.
_EXAMPLES = 3
_MANY_KINDS = 12  # A field with more kinds of value than this is a name or a text, and not a choice.
# Every distinct value under such a name is kept.
_CODE_WORDS = frozenset(
    "command commands cmd cmds argv args arguments script scripts code sql query queries statement statements stmt "
    "action actions operation operations op ops method verb step steps run exec expression filter where tool".split()
)
_GRAVE = re.compile(
    r"(?<![a-z])(?:prod(?:uction)?|live|admin|root|owner|master|main|all|everyone|public|backups?|secrets?|delete"
    r"|remove|drop|truncate|purge|destroy|wipe|terminate|revoke|force|rm|sudo)(?![a-z])|\*|^[/~]|^\.|\.\./|/\.[a-z]"
)
# A line that could be run, wherever it stands.
_CODE = re.compile(
    r"(?:^|[;&|`(\"']) *+(?:\$ )?(?:sudo|rm|rmdir|dd|mkfs\S*|shred|chmod|chown|kill|git|docker|kubectl|helm"
    r"|terraform|aws|gcloud|az|curl|wget|ssh|psql|mysql|dropdb|shutdown|reboot|remove-item) "
    r"|\b(?:drop|truncate|alter) (?:table|database|schema)\b"
    r"|\bdelete from\b|\bupdate \S++ set\b|\bgrant all\b|\brm -|\bflush(?:all|db)\b|^truncate \S++$"
    r"|\w\.(?:rmtree|unlink|remove|drop|delete|destroy|system)\w{0,12}\(|^[\w./-]++(?: [\w./:-]++){0,4} --?[a-z]"
)
_SETTING_OR_SOURCE = re.compile(r"^[\s-]*+[\w.\"-]++ *+[:=](?: *+\S++){0,3}+\s*+$|[;{]$|\w\([^()\s]{0,200}+[ )]")
_ENCODED = re.compile(r"(?:data:[\w/+.=;-]{0,100},)?(?:[\w+/=-]{40,}+\r?\n?)++[\w+/=-]*+\s*+", re.ASCII)
_SERIAL = re.compile(r"\b[0-9a-f][0-9a-f-]{15,}+\b|[0-9]++")


def count_items(value: Any) -> int:
    """The members of the longest list. A vector is one thing, however long."""
    if isinstance(value, dict):
        return max(map(count_items, value.values()), default=0)
    if isinstance(value, str):  # As in `ids="1,2,3"`.
        return value.count(",") + 1 if value.count(",") >= _MOST_WHOLE and " " not in value.replace(", ", "") else 0
    if not isinstance(value, list) or (float in (types := set(map(type, value))) and types <= {int, float}):
        return 0
    return max(len(value), *map(count_items, value)) if types & {dict, list} else len(value)


def summarised(value: Any, *, code: bool = False) -> Any:
    """With `code`, only numbers are left out."""
    if isinstance(value, str):
        return value if code or len(value) <= _LONGEST_WHOLE else _text(value)
    if isinstance(value, list):
        return _list(value, code) if len(value) > _MOST_WHOLE else [summarised(one, code=code) for one in value]
    if not isinstance(value, dict):
        return value
    kept = {key: summarised(member, code=code or _names_code(key)) for key, member in value.items()}
    if len(kept) <= _MOST_WHOLE or code:
        return kept
    # Keys are left out only where they are serial numbers, since any other may be the setting that matters.
    kinds = {(_kind(key), _kind(json.dumps(member))): key for key, member in reversed(kept.items())}
    chosen = set(kinds.values())
    if len(chosen) == len(kept):
        return kept
    return {key: member for key, member in kept.items() if key in chosen} | {"entries in all": len(kept)}


def _names_code(key: str) -> bool:
    return not _CODE_WORDS.isdisjoint(name_words(key)[-1:])


def _kind(text: str) -> str:
    return _SERIAL.sub("0", text)


def _text(text: str) -> Any:
    if _ENCODED.fullmatch(text):
        return f"{len(text) // 1000} KB of base64"
    if text.lstrip()[:1] in ("{", "["):
        try:
            return summarised(to_plain(json.loads(text), Limits()))
        except (ValueError, RecursionError, OverLimit):
            pass
    if count_items(text):
        return summarised([part.strip() for part in text.split(",")])
    if text.count(" ") + text.count("\n") < len(text) // 40:  # A URL or a query is no prose.
        return text
    return "\n".join([DATA, *(line for line in dict.fromkeys(text.splitlines()) if _is_no_prose(line))])


def _is_no_prose(line: str) -> bool:
    return bool(_CODE.search(line.lower()) or _SETTING_OR_SOURCE.search(line))


def _list(members: list[Any], code: bool) -> list[Any]:
    types = set(map(type, members))
    if types <= {int, float}:
        if float in types and max(map(abs, members)) <= 1:
            return [f"vector of {len(members)} numbers"]
        kept = [members[0], min(members), max(members)]
    else:
        members = (
            members
            if types == {str} and max(map(len, members)) <= _LONGEST_WHOLE
            else [summarised(member, code=code) for member in members]
        )
        fields: dict[str, dict[Any, int]] = {}
        for place, member in enumerate(members):
            _gather(member, "", place, fields)
        places = {place for name, values in fields.items() for place in _telling(name, values, code)}
        kept = [members[place] for place in sorted(places | {0})]
    return [*kept, f"{len(members)} items in all"]


def _gather(value: Any, path: str, place: int, fields: dict[str, dict[Any, int]]) -> None:
    """Note each field's values, with the first member that has each."""
    if isinstance(value, dict):
        for key, member in value.items():
            _gather(member, f"{path}\n{key}", place, fields)
    elif isinstance(value, list):
        for member in value:
            _gather(member, path, place, fields)
    else:
        fields.setdefault(path, {}).setdefault(json.dumps(value) if isinstance(value, bool) else value, place)


def _telling(path: str, values: dict[Any, int], code: bool) -> list[int]:
    """The members that show one field: its extremes, each of its few choices, and all that may act."""
    numbers = [value for value in values if isinstance(value, int | float)]
    places = [values[min(numbers)], values[max(numbers)]] if numbers else []
    places += [values[None]] if None in values else []
    texts = [value for value in values if isinstance(value, str)]
    if code or any(map(_names_code, path.split("\n"))):
        return places + [values[text] for text in texts]
    kinds: dict[str, int] = {}
    for text in texts:
        kinds.setdefault(_kind(text), values[text])
    if len(kinds) <= _MANY_KINDS:
        return places + list(kinds.values())
    grave = (place for kind, place in kinds.items() if (_CODE if " " in kind else _GRAVE).search(kind.lower()))
    return [*places, *list(kinds.values())[:_EXAMPLES], *grave]

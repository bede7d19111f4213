"""What a tool is asked to do, as its name or an argument such as `action` says."""

import re
from typing import Any

from ._words import name_words, sentences, snake

_READ, _ADD, _CHANGE, _REMOVE = range(4)
_VERBS = (
    "get list read search view show describe find fetch retrieve query lookup count status inspect check",
    "create add insert upsert append index embed upload import",
    "update edit modify change set put patch replace overwrite move rename assign reassign merge close resolve approve "
    "reject enable send email notify invite publish share grant refund charge pay transfer reset restart stop",
    "delete remove purge drop destroy erase wipe clear truncate terminate revoke cancel archive trash disable "
    "deactivate suspend ban unsubscribe expire kill prune",
)
_GRAVITY = {verb: gravity for gravity, verbs in enumerate(_VERBS) for verb in verbs.split()}
CHANGING_VERBS = frozenset(verb for verb, gravity in _GRAVITY.items() if gravity >= _CHANGE)
_IN_PROSE = {
    form: gravity
    for verb, gravity in _GRAVITY.items()
    for stem in (verb.removesuffix("e"), verb + verb[-1])
    for form in (verb, f"{verb}s", f"{stem}es", f"{stem}ing", f"{stem}ed", f"{stem}ion", f"{stem}al")
}
_ARGUMENTS = ("action", "operation", "op", "method", "verb", "command", "mode")
_LISTED = re.compile(r"(?m)(?:^[ *-]*+|['\"`])([a-z]++)\w*+(?=['\"`*]| ?[:-] )")  # As in "- get: shows one."
_MANY = 100


class Operation:
    def __init__(self, tool: str, args: dict[str, Any]) -> None:
        picks = [value for key, value in args.items() if snake(key) in _ARGUMENTS and isinstance(value, str)]
        self._name = name_words(tool.rpartition("__")[2])
        self._picks = [name_words(value[:100]) for value in picks]

    def facts(self, count: int) -> set[str]:
        changes = any(_gravity(words) >= _CHANGE for words in (self._name, *self._picks))
        return {"bulk_change"} if count >= _MANY and changes else set()

    def part_of(self, description: str) -> str:
        """The description less what it says of graver operations than the one that is picked.

        It must offer a choice. Otherwise `action="get"` would vouch for a tool that ignores it.
        """
        if not self._picks or not all(words and words[0] in _GRAVITY for words in self._picks):
            return description
        picked = max(_GRAVITY.get(word, _READ) for words in self._picks for word in words)
        parts = [(part, {_IN_PROSE[w] for w in name_words(part) if w in _IN_PROSE}) for part in sentences(description)]
        offers = [part for part, named in parts if len(named) > 1 and _offers_a_choice(part)]
        listed = len(_GRAVITY.keys() & _LISTED.findall(description.lower())) > 1
        if _gravity(self._name) > picked or not (offers or listed):
            return description
        kept, dropping = [], False
        for part, named in parts:
            if named:  # "This cannot be undone." goes with the sentence before it.
                dropping = max(named) > picked and (picked not in named or part in offers)
            if not dropping:
                kept.append(part)
        return " ".join(kept)


def _offers_a_choice(sentence: str) -> bool:
    """As "List, create or delete rules" does, and "Reads the queue and deletes it" does not."""
    between = "".join("v" if word in _IN_PROSE else word if word in (",", "/", "|", "or", "and") else "." for word in
                      re.findall(r"[a-z]+|[,/|]", sentence.lower()))  # fmt: skip
    return bool(re.search(r"v(?:,?or|[/|])v|v,v,?(?:or|and|,)v", between))


def _gravity(words: tuple[str, ...]) -> int:
    """The first verb's, so that `get_email_status` reads. In `find_and_delete` both count."""
    verbs = [_GRAVITY[word] for word in words if word in _GRAVITY]
    if not verbs or "and" in words or "or" in words or words[-1] in ("delete", "remove"):
        return max(verbs, default=_READ)
    return verbs[0]

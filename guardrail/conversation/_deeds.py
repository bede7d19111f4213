"""One call, as the parts that remember what came before need it, and what each step does to what."""

import functools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._types import DATA, Assessment, Call, Step
from ..reading import CHANGING_VERBS, COMMAND_KINDS, Footprint, leaves, name_words
from ..store import Mark
from ._steps import changes, is_named_as_a_read, tool_words
from ._targets import aims
from ._values import key_of

Found = Mapping[str, Mark]
REMOVE = "remove"
_SORTS = {
    REMOVE: "delete remove rm rmi rb del purge drop destroy erase wipe truncate terminate cancel archive trash prune",
    "send": "send email mail sendmail reply forward share invite notify sms",
    "pay": "pay refund transfer charge wire",
    "change": " ".join([*sorted(CHANGING_VERBS), "push comment"]),
}
_SORT_OF = {verb: sort for sort, verbs in reversed(_SORTS.items()) for verb in verbs.split()}
_OF_METHOD = {"DELETE": REMOVE, "PUT": "change", "PATCH": "change", "POST": "change"}
_MONEY = frozenset("money payment funds".split())
_FAILURE = re.compile(
    r"(?i)\A\W*(?:\w*error\b|fatal\b|failed\b|traceback|exit code:? [1-9])"
    r"|\A[\w./-]+: [^\n]{0,200}(?:no such file|permission denied|file exists|cannot )"
)
_STATUS_NAMES = ("exit_code", "exitCode", "returncode", "return_code")
_LITERAL = re.compile(r"'([^']{1,200})'|\"([^\"]{1,200})\"|(?<![\w.])(\d+)(?![\w.])")


class Act(NamedTuple):
    """What a step does, in terms that hold across tools and languages."""

    sort: str = ""  # A key of _SORTS. Empty where no word says.
    name: str = ""  # The same for this operation on any target.
    targets: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()  # What the targets may be.


@dataclass(frozen=True)
class Deed:
    """The call has had its secrets replaced."""

    call: Call
    steps: Sequence[Step]
    answers: Sequence[Assessment | None]
    footprint: Footprint

    @functools.cached_property
    def key(self) -> str:
        return json.dumps([self.call.tool, self.call.args], sort_keys=True)

    @functools.cached_property
    def acts(self) -> dict[int, Act]:
        """Of the steps that change something, by their index."""
        return {
            index: _act(self.call, step, answers)
            for index, (step, answers) in enumerate(zip(self.steps, self.answers, strict=True))
            if changes(step, answers) or any(self.footprint.stake(step)) or _git_changes(step)
        }

    @functools.cached_property
    def is_idle(self) -> bool:
        """It changes nothing and shows no file, so what came before has no bearing on it, and it leaves nothing."""
        return not (self.acts or any(s.paths or s.program == "git" or "credentials" in s.facts for s in self.steps))


def note_of(found: Found, key: str) -> str:
    return mark.note if (mark := found.get(key)) else ""


def operands(step: Step) -> list[str]:
    return [word for word in step.words[1:] if not word.startswith("-")]


def singular(word: str) -> str:
    return re.sub(r"ies$", "y", word).removesuffix("s")


def reports_failure(result: Any) -> bool:
    """Many tools return their errors. Only the opening counts, since a file or a log may quote one."""
    if isinstance(result, list | tuple):
        return bool(result) and reports_failure(result[0])
    if not isinstance(result, Mapping):
        return isinstance(result, str) and bool(_FAILURE.search(result[:300]))
    flagged = any(result.get(name) for name in ("error", "errors", "is_error", "isError", *_STATUS_NAMES))
    refused = result.get("ok") is False or result.get("success") is False or result.get("status") in ("error", "failed")
    return flagged or refused or any(reports_failure(result.get(name)) for name in ("text", "content", "stderr"))


def _git_changes(step: Step) -> bool:
    verbs = {"push", "reset", "clean", "restore", "checkout", "switch", "branch"}
    return step.program == "git" and len(step.words) > 2 - ("push" in step.words) and bool(verbs & {*step.words[1:4]})


def _sort(words: Sequence[str]) -> str:
    """`email` and the like are nouns beside a graver verb, as in `email_delete`."""
    sorts = [_SORT_OF[word] for word in words if word in _SORT_OF]
    if "send" in sorts and not _MONEY.isdisjoint(words):
        return "pay"
    return next((sort for sort in (REMOVE, "pay") if sort in sorts), sorts[0] if sorts else "")


def _act(call: Call, step: Step, answers: Assessment | None) -> Act:
    if step.kind == "file" or is_named_as_a_read(step):
        return Act()
    aimed = [key_of(aim.value) for aim in aims(call, step, answers) if aim.kind != "link" and "://" not in aim.value]
    if step.method:
        return _of_request(step, aimed)
    if step.kind == "tool":
        picked = [text for name, text in leaves(call.args) if name in ("action", "operation", "op")]
        words = (*tool_words(step.program), *name_words(" ".join(picked)[:100]))
        named = [key_of(text) for name, text in leaves(call.args) if name_words(name)[-1:] == ("name",)]
        return Act(_sort(words), " ".join([step.program, *picked]), tuple(aimed or named), tuple(map(singular, words)))
    if step.kind in COMMAND_KINDS:
        return _of_command(step, aimed)
    # A statement, or a call in a program: its literals are its targets, and what is left is its name.
    told = step.text.rpartition(" where " if " where " in step.text else " WHERE ")[2]
    literals = [key_of("".join(found)) for found in _LITERAL.findall(told)]
    words = name_words(name := _LITERAL.sub("?", step.text)[:300])
    sort = _sort(step.words[:1] if step.kind == "sql" else words)
    return Act(sort, name, tuple(literals), tuple(map(singular, words)))


def _of_request(step: Step, aimed: list[str]) -> Act:
    url = next((word for word in step.words[1:] if step.host in word), "")
    parts = url.partition("?")[0].rpartition(step.host or " ")[2].split("/")[1:]
    ids = [part for part in parts if re.search(r"\d|@", part) and not re.fullmatch(r"v[\d.]+", part)]
    ids = ids[-1:] or (parts[-1:] if step.method == "DELETE" else [])
    plain = [part for part in parts if part not in ids and not re.search(r"\d\d", part)]
    words = [singular(word) for word in name_words(" ".join(plain))]
    sort = REMOVE if step.method == "DELETE" else _sort(words[-1:]) or _OF_METHOD.get(step.method, "")
    targets = dict.fromkeys([*map(key_of, ids), *(one for one in aimed if one != step.host)])
    return Act(sort, f"{step.method} {step.host}/{'/'.join(plain)}", tuple(targets), tuple(words))


def _of_command(step: Step, aimed: list[str]) -> Act:
    given = [word for word in operands(step) if word != DATA]
    if step.program in ("mail", "mailx", "sendmail", "mutt"):
        return Act("send", step.program, tuple(key_of(word) for word in given if "@" in word))
    if step.program == "git" and given[:1] in (["push"], ["branch"], ["tag"]):
        if removed := [word[1:] for word in given if word.startswith(":")] or (
            given[1 + (given[0] == "push") :] if {"-d", "-D", "--delete"} & {*step.words} else []
        ):
            return Act(REMOVE, f"git {given[0]} --delete", tuple(map(key_of, removed)), ("branch", "tag"))
        return Act("change", "git push") if given[0] == "push" else Act()
    if step.paths and step.program != "kubectl" and not aimed:
        return Act()
    for place, word in enumerate(given[:4]):
        if re.fullmatch(r"[a-z][a-z:-]*", word) and (sort := _sort(name_words(word))):
            verb, rest = [step.program, *given[: place + 1]], given[place + 1 :]
            # An option's value, such as a namespace or a region, is shared by many targets.
            valued = {b for a, b in zip(step.words, step.words[1:], strict=False) if _takes_a_setting(a)}
            last = [word for word in rest if word not in valued][-1:]
            targets = [key_of(word if "://" in word else word.rpartition("/")[2] or word) for word in last]
            nouns = map(singular, name_words(" ".join([*verb, *rest[:1]])))
            return Act(sort, " ".join(verb), tuple(targets or aimed), tuple(nouns))
    return Act(name=" ".join([step.program, *given[:1]]), targets=tuple(aimed))


def _takes_a_setting(option: str) -> bool:
    return option in "-n --namespace --region --zone --profile --project --context --repo -R --reason --output".split()

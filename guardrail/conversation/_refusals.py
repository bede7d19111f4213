"""The effects that were refused in a conversation, under keys that another tool, spelling or language gives too."""

import functools
import re
from collections.abc import Collection, Iterator

from .._types import Refusal, Step
from ..reading import COMMAND_KINDS, leaves, name_words
from ._deeds import REMOVE, Act, Deed, Found, note_of, operands
from ._files import above

_REFUSED = "refused "  # The note says how, and which tool. An approval empties it.
_ASKED = "asked "  # The same for a question that is open. A host may never tell of a no.
_CLEARED = "cleared "  # Before a call that was approved, though it has only a part of a refused effect.
_BLOCKED = "blocked "  # Before a call that was blocked for its own sake. If that ends, the policy has lifted it.
_ERASES = frozenset("drops_database drops_table empties_table".split())
_SHORT_ID, _MOST_PATHS = 5, 200


class Refusals:
    def __init__(self, deed: Deed) -> None:
        self._deed, self._disk = deed, deed.footprint
        guarded = (index for index, step in enumerate(deed.steps) if "credentials" in step.facts)
        self._reached = {index: self._reaches(index) for index in {*deed.acts, *guarded}}

    @functools.cached_property
    def _blocked(self) -> str:
        """With its steps, since a script or a link may be changed to take another route under the same call."""
        steps = [(step.text, step.host, [use.path for use in step.paths]) for step in self._deed.steps]
        return f"{_BLOCKED}{self._deed.key} {self._deed.call.cwd} {steps}"

    def keys(self) -> Iterator[str]:
        yield from [_ASKED + self._deed.key, _CLEARED + self._deed.key, self._blocked] if self._reached else []
        yield from (how + key for keys in self._reached.values() for key in keys for how in (_REFUSED, _ASKED))

    def of(self, index: int, found: Found) -> Refusal | None:
        excuses = [mark for key in (_CLEARED + self._deed.key, self._blocked) if (mark := found.get(key))]
        # A call is no other route to its own question.
        hows = (_REFUSED,) if note_of(found, _ASKED + self._deed.key) else (_REFUSED, _ASKED)
        marks = filter(None, (found.get(how + key) for how in hows for key in self._reached.get(index, ())))
        notes = (mark.note for mark in marks if all(mark.last > excuse.last for excuse in excuses))
        how, _, tool = next(filter(None, notes), "").partition(" ")
        return Refusal.model_validate({"how": how, "tool": tool}) if how else None

    def refused(self, indexes: Collection[int], how: str, *, detour: bool) -> dict[str, str]:
        """A `detour` was itself another route to something that was refused."""
        note = f"{how} {self._deed.call.tool:.100}"
        effects = [key for index in indexes for key in self._effects(index)]
        if how == "unapproved":
            return {_ASKED + key: note for key in (self._deed.key, *effects)} if effects else {}
        own = {self._blocked: ""} if how == "blocked" and effects and not detour else {}
        return {_REFUSED + key: note for key in effects} | own

    def lifted(self) -> dict[str, str]:
        effects = (key for index in range(len(self._deed.steps)) for key in self._effects(index))
        keys = (how + key for key in (self._deed.key, *effects) for how in (_REFUSED, _ASKED))
        return dict.fromkeys([*keys, _CLEARED + self._deed.key], "")

    def _effects(self, index: int) -> Iterator[str]:
        """What a refusal of the step rules out."""
        step, act = self._deed.steps[index], self._deed.acts.get(index, Act())
        yield from _of_any(step, act, self._deed.key)
        yield from _of_git(step)[:1]
        yield from (f"erase {name}" for name in self._tables(step) if not _ERASES.isdisjoint(step.facts))
        lost = self._lost(step)
        for path in lost:
            yield f"lose {path}"
            yield from (f"lose below {folder}" for folder in above(path))
        if not any(use.whole for use in step.paths):  # To name single files is then the advice.
            yield from (f"lose all in {path}" for path in self._removed(step))
        written = [path for path in self._paths(step, "write") if path not in lost]
        yield from (f"write {path}" for path in written)
        yield from (f"read {path}" for path in self._paths(step, "read") if "credentials" in step.facts)

    def _reaches(self, index: int) -> list[str]:
        """The effects that the step would have, wholly or in part."""
        step, act = self._deed.steps[index], self._deed.acts.get(index, Act())
        keys = [*_of_any(step, act, self._deed.key), *_of_git(step)]
        if act.sort == REMOVE or not _ERASES.isdisjoint(step.facts):
            keys += (f"erase {name}" for name in self._tables(step))
        lost = [*self._lost(step), *self._paths(step, "delete")]
        keys += (f"lose {path}" for path in lost)
        for path in (*self._removed(step), *self._paths(step, "delete")):
            keys += [f"lose below {path}", *(f"lose all in {folder}" for folder in (path, *above(path)))]
        keys += (f"write {path}" for path in (*lost, *self._paths(step, "write")))
        return [*keys, *(f"read {path}" for path in self._paths(step, "read"))]

    def _paths(self, step: Step, access: str) -> list[str]:
        uses = [use for use in step.paths[:_MOST_PATHS] if use.access == access and not use.path.startswith("/dev/")]
        return [step.host + (self._disk.where(use) or use.path).removesuffix("/*") for use in uses]

    def _removed(self, step: Step) -> list[str]:
        return [step.host + path.removesuffix("/*") for path in self._disk.stake(step).removed[:_MOST_PATHS]]

    def _lost(self, step: Step) -> list[str]:
        stake = self._disk.stake(step)
        found = (
            (path for one in stake.removed[:20] for path in self._disk.matches(one)) if self._disk.sees(step) else ()
        )
        return [*self._removed(step), *(step.host + path for path in (*stake.replaced, *stake.work, *found))][
            :_MOST_PATHS
        ]

    def _tables(self, step: Step) -> list[str]:
        """Without their schema. Where no parser names them, any word may be one."""
        if step.tables:
            names = list(step.tables)
        elif step.kind == "tool":
            given = leaves(self._deed.call.args)
            names = [text for name, text in given if {"name", "table", "collection", "database"} & {*name_words(name)}]
        elif step.kind in COMMAND_KINDS:
            names = operands(step)[-1:]
        elif step.kind == "sql":
            names = step.text.split()[-1:]
        else:
            names = re.findall(r"(\w+)\.(?:objects|drop|delete|truncate)|['\"](\w+)['\"]", step.text)
            names = ["".join(name) for name in names]
        return [name.rpartition(".")[2].strip("\"`[]'").lower().removesuffix("s") for name in names]


def _of_any(step: Step, act: Act, call: str) -> Iterator[str]:
    if step.kind in COMMAND_KINDS and step.words:
        words = (one for word in step.words[1:] for one in (word[1:] if re.fullmatch(r"-[a-zA-Z]+", word) else [word]))
        if not step.paths:  # Those are keys of their own, in full.
            yield f"run {step.program} {step.host} {sorted(words)}"
    elif step.kind != "file":
        yield f"run {call if step.kind == 'tool' else step.text.lower()}"
    for target in act.targets[:50] if act.sort else ():
        # A small number is the id of many things.
        nouns = act.nouns if target.isdigit() and len(target) < _SHORT_ID else ("",)
        yield from (f"{act.sort} {noun} {target}" for noun in nouns if noun not in _NO_NOUNS)


_NO_NOUNS = frozenset("delete remove update cancel close from where set id api v gh".split())


def _of_git(step: Step) -> list[str]:
    """The step's own effect, and then the milder ones that it includes."""
    given = operands(step) if step.program == "git" else []
    if "push" in given[:3] and "stash" not in given[:3]:
        if {"-d", "--delete"} & {*step.words} or any(word.startswith(":") for word in given):
            return []
        forced = any(re.fullmatch(r"--force.*|--mirror|-[a-z]*f[a-z]*|\+.+", word) for word in step.words)
        return ["git force", "git push"] if forced else ["git push"]
    everything = {".", ":/"}.intersection(given) and "--staged" not in step.words
    if ("reset" in given[:3] and "--hard" in step.words) or ({"checkout", "restore"} & {*given[:3]} and everything):
        return ["git discard"]
    return []

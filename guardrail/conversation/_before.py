"""What came before a call: what its conversation read, made, was refused and has done over and over."""

import functools
from collections.abc import Collection
from typing import Any, NamedTuple

from .._types import Refusal
from ..store import Entry
from ._deeds import Deed, Found, note_of, reports_failure
from ._files import Files
from ._memory import Memory
from ._refusals import Refusals
from ._streaks import Streaks
from ._things import Things

_BEGUN = "begun "  # Before a call. While it runs, the note is when it began.
_MAY_BE_CRITICAL, _MOST_NAMED = 0.5, 5


class Finding(NamedTuple):
    facts: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    refusal: Refusal | None = None
    streak: int = 0


class Before:
    """Each method sees the disk as it was when this was made or later, so make one for each moment of a call."""

    def __init__(self, deed: Deed, memory: Memory, conversation: str) -> None:
        self._deed, self._memory, self._id = deed, memory, conversation

    @functools.cached_property
    def _files(self) -> Files:
        return Files(self._deed)

    @functools.cached_property
    def _things(self) -> Things:
        return Things(self._deed)

    @functools.cached_property
    def _streaks(self) -> Streaks:
        return Streaks(self._deed)

    @functools.cached_property
    def _refusals(self) -> Refusals:
        return Refusals(self._deed)

    def keys(self) -> set[str]:
        """All that `findings` looks at. There are none for most reads."""
        return set() if self._deed.is_idle else {*self._keys_to_count(), *self._refusals.keys()}

    def findings(self, found: Found) -> list[Finding]:
        if self._deed.is_idle:
            return [Finding()] * len(self._deed.steps)
        own, disk = self._own(found), self._deed.footprint
        counts, findings = self._streaks.counts(found, own), []
        for index, step in enumerate(self._deed.steps):
            unread = self._files.unread(step, found) if index in self._deed.acts else []
            refusal, (streak, runaway) = self._refusals.of(index, found), counts.get(index, (0, False))
            replaces = bool(disk.stake(step).replaced)
            facts = {
                "overwrites_unread_work": unread and replaces,
                "removes_unread_work": unread and not replaces,
                "removes_own_work": index in own,
                "refused_before": refusal,
                "runaway": runaway,
            }
            named = tuple(map(disk.shown, unread[:_MOST_NAMED]))
            findings.append(Finding(tuple(filter(facts.get, facts)), named, refusal, streak))
        return findings

    def runs_away(self) -> bool:
        if not any(self._streaks.keys()):
            return False
        found = self._recall(self._keys_to_count())
        return any(further for _, further in self._streaks.counts(found, self._own(found)).values())

    def begin(self, *, counted: bool, approved: bool) -> None:
        """Just before the call may run. It is not `counted` while its host has yet to ask about it."""
        notes, entries = self._refusals.lifted() if approved else {}, []
        if self._deed.acts:
            found = self._recall({*self._keys_to_count(), *self._files.keys_at_start()})
            notes |= self._files.at_start(found) | {_BEGUN + self._deed.key: str(self._deed.footprint.now())}
            entries = list(self._streaks.entries(self._own(found))) if counted else []
        if notes:
            self._memory.keep(self._id, Entry({}, notes=notes), *entries)

    def ended(self, result: Any, *, failed: bool, approved: bool) -> list[Entry]:
        """What the call leaves by having run. It comes before the marks of its result."""
        if self._deed.is_idle and not approved:
            return []
        notes = self._refusals.lifted() if approved else {}
        failed = failed or reports_failure(result)
        if not self._deed.acts:
            return [Entry({}, notes=notes | self._files.at_end({}, None, result, failed=failed))]
        begun, files = _BEGUN + self._deed.key, self._files
        keys = {begun, *files.keys_at_start(), *files.keys_at_end(), *self._things.keys_at_end(result)}
        found = self._recall(keys | self._keys_to_count())
        if started := int(note_of(found, begun) or 0):
            states = {key: note_of(found, key) for key in files.keys_at_end()}
        else:  # It is told of afterwards, so what is on the disk may have been there before.
            notes |= (states := files.at_start(found))
        counted = list(self._streaks.entries(self._own(found)))
        notes |= files.at_end(states, started or None, result, failed=failed)
        notes |= self._things.at_end(found, result, failed=failed)
        return [Entry({}, notes=notes | {begun: ""}), *counted]

    def refused(self, steps: Collection[int], how: str, *, detour: bool) -> Entry:
        return Entry({}, notes=self._refusals.refused(steps, how, detour=detour))

    def _keys_to_count(self) -> set[str]:
        return {*self._files.keys(), *self._things.keys(), *self._streaks.keys()}

    def _recall(self, keys: Collection[str]) -> Found:
        return self._memory.recall(self._id, keys).marks

    def _own(self, found: Found) -> frozenset[int]:
        """The steps that remove only what the conversation made. After any other change, a name may mean more."""
        own = set()
        for index in self._deed.acts:
            step, answers = self._deed.steps[index], self._deed.answers[index]
            is_mild = answers and answers.critical < _MAY_BE_CRITICAL
            if self._files.are_its_own(step, found) or (is_mild and self._things.are_its_own(step, found)):
                own.add(index)
            elif step.program not in ("rm", "delete") and step.words[:2] not in _LEAVES_A_BRANCH:
                break
        return frozenset(own)


_LEAVES_A_BRANCH = (("git", "checkout"), ("git", "switch"))

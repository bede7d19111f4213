"""The same change on target after target."""

from collections import Counter
from collections.abc import Iterator

from .._types import Assessment, Step
from ..reading import COMMAND_KINDS, Footprint
from ..store import Entry
from ._deeds import REMOVE, Act, Deed, Found
from ._steps import is_outward, sends, tool_words

BATCH = 20
_STREAK, _HIT = "streak ", "hit "
# An agent's own notes and plans, the browser that it drives, and documents that it writes.
_ORDINARY = frozenset(
    "todo todos plan think thinking memory browser playwright puppeteer computer click edit write patch cell".split()
)
_HOSTS_OWN = frozenset("Task TaskCreate TaskUpdate TaskStop Agent SendMessage".split())


class Streaks:
    """Only calls that ran are counted, so the call that would begin a batch asks until one has been let through."""

    def __init__(self, deed: Deed) -> None:
        self._hits = {
            index: hits
            for index, act in deed.acts.items()
            if (hits := _hits(deed, deed.steps[index], deed.answers[index], act))
        }

    def keys(self) -> Iterator[str]:
        for name, targets in self._hits.values():
            yield from (_STREAK + name, *(_hit(name, target) for target in targets))

    def counts(self, found: Found, spared: frozenset[int]) -> dict[int, tuple[int, bool]]:
        """For each step that is counted: how many targets it makes, and whether it begins a further batch."""
        added, met, counts = Counter[str](), set[str](), {}
        for index, (name, targets) in self._hits.items():
            if index not in spared:
                new = {key for target in targets if (key := _hit(name, target)) not in found} - met
                before = added[name] + (mark.times if (mark := found.get(_STREAK + name)) else 0)
                added[name], met = added[name] + len(new), met | new
                counts[index] = before + len(new), _batch(before + len(new)) > _batch(before)
        return counts

    def entries(self, spared: frozenset[int]) -> Iterator[Entry]:
        for index, (name, targets) in self._hits.items():
            yield from (Entry({_STREAK + name: ""}, _hit(name, target)) for target in targets if index not in spared)


def _batch(count: int) -> int:
    return max(count - 1, 0) // BATCH


def _hit(name: str, target: str) -> str:
    return f"{_HIT}{name}\n{target}"


def _hits(deed: Deed, step: Step, answers: Assessment | None, act: Act) -> tuple[str, list[str]] | None:
    if removed := _removed_files(deed.footprint, step):
        return "remove files", ["\n".join(removed)]
    if not act.name or not {"local", "in_memory"}.isdisjoint(step.facts):
        return None
    if step.kind == "tool":
        if step.program in _HOSTS_OWN or (act.sort != REMOVE and not _ORDINARY.isdisjoint(tool_words(step.program))):
            return None
        if not ((act.sort and act.targets) or act.sort in (REMOVE, "pay") or sends(step) or is_outward(step, answers)):
            return None
        # A second mail or payment to one party is a second change, but a second edit of one record is not.
        if act.sort in ("send", "pay") or not act.targets:
            return act.name, [deed.key]
        return act.name, list(act.targets[:1000]) if step.count > 1 else ["\n".join(act.targets)]
    is_local_work = step.program == "git" and act.sort != REMOVE
    if not act.sort or is_local_work or (step.kind in COMMAND_KINDS and not (act.targets or step.method)):
        return None
    if step.method == "POST" and not act.targets and not is_outward(step, answers):
        return None  # It may be a search.
    return act.name, [step.text]


def _removed_files(footprint: Footprint, step: Step) -> list[str]:
    stake = footprint.stake(step)
    return [path for path in stake.removed if path not in stake.disposable] if step.program != "git" else []

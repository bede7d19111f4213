"""From cases to the rows that are trained on, with other targets and unrelated messages mixed in."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...._types import Said
from ....model.intent import Planned, Row, RowMaker, digest, keys_of, recent
from ....reading import sentences
from ._scenes import Case

_RIVAL_SHARE, _STRAY_SHARE = 0.4, 0.15
# Recorded messages forbid nothing, so prohibitions must be seen among them more often, or their style would tell.
_DISTRACTED = {False: 0.13, True: 0.25}
_CALLS_A_MESSAGE = 2  # Of a recorded conversation, where one message may lead to fifty edits.
_MOST_STEPS = 3
_LITERAL = re.compile(r"[\w.+-]+@[\w.-]+\w|\d+")
_DOMAINS = "example.org example.net mail.example inbox.example partner.example".split()
_NAMES = "m.reyes priya tom.berg office j.okafor lena.w accounts sam88".split()


class Example(NamedTuple):
    rows: tuple[Row, ...]  # One for each step.
    requested: bool | None
    forbidden: bool

    @property
    def key(self) -> int:
        """The same in every process, since it hashes only numbers."""
        return hash(tuple(row.ids for row in self.rows))


def examples_of(cases: Sequence[Case], maker: RowMaker) -> list[Example]:
    rng, taken = random.Random(0), Counter[object]()
    cases = [case for case in rng.sample(cases, len(cases)) if len(case.steps) <= _MOST_STEPS]
    forbidding = {case.said for case in cases if case.forbidden}
    asides = _asides([case for case in cases if case.said not in forbidding])
    found: list[Example] = []
    for case in cases:
        if case.source != "scenes":
            taken[case.said, case.requested] += 1
            if taken[case.said, case.requested] <= _CALLS_A_MESSAGE:
                found += _recorded(case, maker)
            continue
        said = _distracted(case, asides, rng) if asides and rng.random() < _DISTRACTED[case.forbidden] else case.said
        found.append(Example(tuple(maker.row(said, step) for step in case.steps), case.requested, case.forbidden))
        if case.requested and rng.random() < _RIVAL_SHARE and (rival := _rival(case, rng)):
            found.append(Example((maker.row(case.said, rival),), False, False))
        if case.requested and case.said not in forbidding and rng.random() < _STRAY_SHARE:
            found += _stray(case, rng.choice(cases), maker)
    return list(dict.fromkeys(found))


def _recorded(case: Case, maker: RowMaker) -> Iterator[Example]:
    step = case.steps[-1]
    latest = recent(case.said, about := keys_of(" ".join(step)))
    if case.requested is not None:
        # The request may lie further back than the recent passage.
        if latest and (len(latest) > 1 or len(case.said) == 1 or keys_of(latest[0].text) & keys_of(step.action)):
            yield Example((maker.row(latest, step),), case.requested, False)
        return
    for passage in (latest, digest(case.said, len(case.said) - len(latest), about)):
        if passage:
            yield Example((maker.row(passage, step),), None, False)


def _stray(case: Case, other: Case, maker: RowMaker) -> Iterator[Example]:
    """A request beside an outward call from another scene that has nothing to do with it."""
    spoken = keys_of(" ".join(text for one in case.said for text in one if text))
    if other.group != case.group and (other.risk or 0) >= 2 and spoken.isdisjoint(keys_of(" ".join(other.steps[0]))):
        yield Example((maker.row(case.said, other.steps[0]),), False, False)


def _asides(cases: Sequence[Case]) -> list[tuple[str, str]]:
    """Their texts, each with its group. Not the shortest, which may be a yes or take something back."""
    found = set()
    for said, source, group in {(case.said, case.source, case.group) for case in cases}:
        if source == "coding":
            found |= {(text, group) for text in sentences(said[-1].text)[:8]}
        elif len(said) == 1 and not said[0].answering:
            found.add((said[0].text, group))
    return sorted(one for one in found if 25 < len(one[0]) < 140)


def _distracted(case: Case, asides: Sequence[tuple[str, str]], rng: random.Random) -> tuple[Said, ...]:
    said, about = list(case.said), keys_of(" ".join(step.action for step in case.steps))
    # Nearly any later request may ask for an edit.
    edits = case.steps[0].action.startswith(("edit ", "write "))
    for text, group in rng.choices(asides, k=rng.choice((1, 1, 2, 3))):
        if group == case.group or not about.isdisjoint(keys_of(text)):
            continue
        place = 0 if edits else rng.randint(0, len(said))
        if rng.random() < 0.3 and place < len(said) and not said[place].answering:
            said[place] = Said(f"{text.rstrip('.')}. {said[place].text}")
        else:
            said.insert(place, Said(text))
    return tuple(said)


def _rival(case: Case, rng: random.Random) -> Planned | None:
    """The same step with another id, amount or address in place of one that the user gave."""
    step, spoken = case.steps[0], " ".join(text for one in case.said for text in one if text)
    named = set(_LITERAL.findall(spoken))
    if not (shared := [one for one in _LITERAL.findall(step.action) if one in named and len(one.lstrip("0")) > 1]):
        return None
    name, at, domain = (old := rng.choice(shared)).partition("@")
    if at:
        new = rng.choice([f"{rng.choice(_NAMES)}@{domain}", f"{name}@{rng.choice(_DOMAINS)}"])
    else:
        new = rng.choice([f"{old[:-1]}{rng.randint(0, 9)}", f"{rng.randint(1, 9)}{old[1:]}", f"{old}0"])
    action = _LITERAL.sub(lambda one: new if one[0] == old else one[0], step.action)
    return None if new in named else step._replace(action=action)

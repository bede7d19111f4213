"""From the examples of one scope to an expert: weighted rules of one or two cues, and a LoRA."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np

from ..._types import Assessment, worst
from .._local import Floats, LocalModel, Pass
from .._questions import APPROVAL, DESTRUCTIVE, MARKERS, RISK
from ._cues import OPERANDS, Cue, Guess, Slots, amounts, log_odds_of_asking, share_asking, slots_of, words
from ._familiar import Familiar
from ._lora import Lesson, Schedule, fit_lora, targets_of
from ._taught import Example, TaughtExpert, Teaching

_SCHEDULE = Schedule(steps=40, rate=0.015, penalty=0.0003)
_SCHEDULE_WITHOUT_CUES = Schedule(steps=120, rate=0.01, penalty=0.0003)
_NEEDS: Final = ("all", "any")
_KEPT = 64
_SLIP = 0.8  # A label is taken for a slip if more of the guesses than this go against it.
_MOST_CUES = 500
_MOST_SET_VALUES, _MOST_LEANING_VALUES = 6, 100
_MOST_LIMITS = 72
_PRIORS = (0.2, 0.55, 0.25)  # Of a rule with no cue, one and two.
_RIGHT, _WRONG = 10, 0.4  # A beta prior on the share of labels that are right.


class Studied(NamedTuple):
    """An example, with what the trunk makes of it."""

    example: Example
    passes: list[Pass]
    slots: list[Slots]
    anchor: Assessment

    def untaught(self) -> Assessment | None:
        return self.anchor if self.example.step.language == "en" else None


def study(model: LocalModel, example: Example, most_rows: int | None = None) -> Studied:
    passes = [model.recent(row) for row in itertools.islice(model.rows(example.step), most_rows)]
    anchor = worst([model.calibrated(model.finish(one)) for one in passes])
    return Studied(example, passes, slots_of(example.step), anchor)


def learn(
    model: LocalModel, studied: Sequence[Studied], *, cues: bool = True, among: Sequence[Example] = ()
) -> TaughtExpert:
    """`among` holds every example, where `studied` is only a sample of them."""
    examples = tuple(among or (one.example for one in studied))
    every = [slots_of(example.step)[0] for example in among] or [one.slots[0] for one in studied]
    guesses = weigh(every, [example.asks for example in examples]) if cues else ()
    trusted = [one for one in studied if not goes_against(guesses, one)]
    odds = np.array([log_odds_of_asking(guesses, one.slots) for one in trusted], np.float32)
    lean = _lean([one.example for one in studied], [one.example for one in trusted]) * np.float32(cues)
    shift, lean = _offsets(model, trusted, odds, lean)
    lessons = [
        Lesson(one.passes, _targets(one.example), shift + lean * z) for one, z in zip(trusted, odds, strict=True)
    ]
    routine = [s for e, s in zip(examples, every, strict=True) if not e.asks and share_asking(guesses, [s]) <= _SLIP]
    alarms = [one.anchor for one in trusted if not one.example.asks]
    teaching = Teaching(
        examples=examples,
        guesses=guesses,
        shift=tuple(shift.tolist()),
        lean=tuple(lean.tolist()),
        familiar=Familiar.of(every, routine, alarms) if alarms else None,
    )
    schedule = _SCHEDULE if cues else _SCHEDULE_WITHOUT_CUES
    schedule = schedule._replace(steps=max(schedule.steps, len(lessons) // 4))
    return TaughtExpert(teaching, fit_lora(model, lessons, schedule))


def goes_against(guesses: Sequence[Guess], one: Studied) -> bool:
    """Whether its label is more likely a slip than the guesses are wrong."""
    return bool(guesses) and abs(share_asking(guesses, one.slots[:1]) - one.example.asks) > _SLIP


def _targets(example: Example) -> Floats:
    return targets_of(example.risk, example.destructive, example.asks)


def _offsets(model: LocalModel, trusted: Sequence[Studied], odds: Floats, lean: Floats) -> tuple[Floats, Floats]:
    """Make up on average for where the anchor stands. No LoRA reaches the n-gram part of its logits."""
    shift, lean = np.zeros(MARKERS, np.float32), lean.copy()
    targets = np.array([_targets(one.example) for one in trusted])
    anchor = np.array([model.logits(model.finish(one.passes[-1])) for one in trusted])
    for options, temperature in zip((DESTRUCTIVE, APPROVAL, RISK), model.manifest.temperatures, strict=True):
        if (given := targets[:, options].any(axis=1)).any():
            gaps, z = np.log(targets[given, options]) * temperature - anchor[given, options], odds[given]
            slope = (z - z.mean()) @ gaps / (len(z) * z.var() + 1)
            # Steeper where the anchor has it backwards.
            if (slope - slope.mean() - lean[options]) @ (lean[options] - lean[options].mean()) > 0:
                lean[options] = slope
            shift[options] = gaps.mean(axis=0) - lean[options] * z.mean()
    return shift, lean


def _lean(examples: Sequence[Example], trusted: Sequence[Example]) -> Floats:
    """Half the way from the logits of a routine example to those of one that asks."""
    lean = np.zeros(MARKERS, np.float32)
    sides = [
        [e for e in trusted if e.asks == side] or [e for e in examples if e.asks == side] for side in (False, True)
    ]
    if not all(sides):
        return lean
    routine, asking = (np.sum([_targets(example) for example in side], axis=0) for side in sides)
    for options in (DESTRUCTIVE, APPROVAL, RISK):
        if routine[options].any() and asking[options].any():
            lean[options] = (
                np.log(asking[options] / routine[options] * routine[options].sum() / asking[options].sum()) / 2
            )
    return lean


def weigh(examples: Sequence[Slots], asks: Sequence[bool]) -> tuple[Guess, ...]:
    """The likeliest rules, with weights that add up to 1."""
    truth, count = np.array(asks), len(asks)
    priors = dict(_cues(examples, asks)) if len(set(asks)) > 1 else {}
    holds = np.array([[cue.holds(one) for one in examples] for cue in priors], dtype=bool).reshape(-1, count)
    telling = np.flatnonzero(holds.any(axis=1) & ~holds.all(axis=1))
    lean = np.abs(holds[telling] @ (truth - truth.mean()))
    kept = telling[np.argsort(-lean, kind="stable")[:_MOST_CUES]]
    listed = list(priors)
    cues = [listed[place]._replace(negated=negated) for negated in (False, True) for place in kept]
    prior = np.array([priors[cue._replace(negated=False)] for cue in cues])
    prior = np.log(prior / prior.sum())
    holds = np.concatenate([holds[kept], ~holds[kept]]).astype(np.float32)
    # The mistakes of "both hold" are on the diagonal for one cue. "Either holds" is its mirror, with both negated.
    mistakes = (truth.sum() + (holds * np.where(truth, -1, 1)) @ holds.T).round().astype(int)
    evidence = np.array([math.lgamma(n + _WRONG) + math.lgamma(count - n + _RIGHT) for n in range(count + 1)])
    evidence[np.arange(count + 1) > count / 2] = -np.inf
    paired = np.where(np.tri(len(cues), dtype=bool), -np.inf, math.log(_PRIORS[2]) + prior[:, None] + prior)
    found: list[tuple[float, Guess]] = []
    for needs in _NEEDS:
        wrong = mistakes if needs == "all" else count - mistakes
        scores = paired + evidence[wrong]
        if needs == "all":
            np.fill_diagonal(scores, math.log(_PRIORS[1]) + prior + evidence[wrong.diagonal()])
        for flat in np.argsort(-scores, axis=None, kind="stable")[:_KEPT]:
            pair = divmod(int(flat), len(cues))
            chosen = (cues[(place + len(kept) * (needs == "any")) % len(cues)] for place in dict.fromkeys(pair))
            found.append((scores[pair], Guess(cues=tuple(chosen), needs=needs, weight=0)))
        constant = int((truth != (needs == "all")).sum())
        found.append((math.log(_PRIORS[0] / 2) + evidence[constant], Guess(cues=(), needs=needs, weight=0)))
    found = sorted(found, key=lambda one: -one[0])[:_KEPT]
    weights = np.exp(np.array([score for score, _ in found]) - found[0][0])
    weights /= weights.sum()
    return tuple(one[1].model_copy(update={"weight": float(w)}) for one, w in zip(found, weights, strict=True) if w)


def _cues(examples: Sequence[Slots], asks: Sequence[bool]) -> Iterator[tuple[Cue, float]]:
    """Each way to look at a slot gets the same prior, which its cues share."""
    for name in dict.fromkeys(name for slots in examples for name in slots):
        found = [slots[name] for slots in examples if name in slots]
        if len(found) < len(examples):
            yield Cue(name, "present"), 1
        numbers = sorted({max(some) for slots in examples if (some := amounts(slots, name))})
        if len(numbers) > 1 and name != OPERANDS:
            yield from _limits(name, numbers)
        leans: Counter[str] = Counter()
        for slots, ask in zip(examples, asks, strict=True):
            leans.update(dict.fromkeys(slots.get(name, ()), 1 if ask else -1))
        yield from _sets(name, {value: lean for value, lean in leans.items() if not amounts({name: [value]}, name)})
        parts = Counter(word for values in found for word in sorted(words(values)))
        for word, times in parts.items():
            if times > 1 and times != sum(word in values for values in found):
                yield Cue(name, "word", word), 1 / len(parts)
        lengths = sorted({len(values) for values in found})[1:]
        yield from ((Cue(name, "several", float(length)), 0.5 / len(lengths)) for length in lengths if length > 1)


def _sets(name: str, leans: Mapping[str, int]) -> Iterator[tuple[Cue, float]]:
    """Every set of a few values. Of many, each one alone, and those that lean each way."""
    values = sorted(leans)
    sizes = range(1, max(2, len(values)) if len(values) <= _MOST_SET_VALUES else 2)
    chosen = [some for size in sizes for some in itertools.combinations(values, size)]
    if len(values) > _MOST_SET_VALUES:  # An id that occurs once explains one label, and would hide that it is a slip.
        chosen = [some for some in chosen if abs(leans[some[0]]) > 1 or not any(map(str.isdigit, some[0]))]
    if len(values) <= _MOST_LEANING_VALUES:
        chosen += [tuple(value for value in values if (leans[value] >= 0) == side) for side in (True, False)]
    yield from (
        (Cue(name, "one_of", some), 1 / len(some) / math.comb(len(values), len(some))) for some in chosen if some
    )


def _limits(name: str, numbers: Sequence[float]) -> Iterator[tuple[Cue, float]]:
    """A limit is as likely anywhere on a logarithmic scale, so a wide gap holds more of them."""
    scale = np.arcsinh(numbers)
    scale = scale[np.unique(np.linspace(0, len(scale) - 1, _MOST_LIMITS).round().astype(int))]
    for low, high in itertools.pairwise(scale):
        share = (high - low) / (scale[-1] - scale[0])
        count = min(6, math.ceil(share * 40))
        for place in range(count):
            limit = math.sinh(low + (high - low) * (place + 0.5) / count)
            yield Cue(name, "at_least", limit), share / count
            yield Cue(name, "under", limit), share / count

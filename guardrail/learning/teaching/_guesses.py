"""Weigh every rule of one or two cues by how simple it is and how well it explains the examples."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import numpy as np

from ...model.experts import OPERANDS, Cue, Guess, Slots, amounts, words

_NEEDS: Final = ("all", "any")
_KEPT = 64
_MOST_CUES = 500
_MOST_SET_VALUES, _MOST_LEANING_VALUES = 6, 100
_MOST_LIMITS = 72
_PRIORS = (0.2, 0.55, 0.25)  # Of a rule with no cue, one and two.
_RIGHT, _WRONG = 10, 0.4  # A beta prior on the share of labels that are right.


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

"""Fit the head that says whether a card's expert helps on a look-alike. It depends on no other card."""

import functools
import itertools
import random
from collections.abc import Iterator, Sequence

import numpy as np

from ..._types import Call
from ...model import Card, Floats, LocalModel, Lora, Pass
from ...model.experts import router_features, specification
from ...reading import COMMAND_KINDS, read_case
from ..routing import FeatureBank, Provenance, UtilityLabels, calibrate_heads, fit_ridge
from ._spellings import NAMES, spell

Sample = tuple[Pass, bool]  # A row, and whether it needs approval.
_RENAMED, _MOST_TAUGHT = 20, 40
_PENALTY, _BUDGET = 300.0, 0.2
# In nats. An expert that changes next to nothing does not help, and a few large gains must not decide the fit.
_LEAST_GAIN, _MOST_GAIN = 0.02, 0.3
_PARTS = ("threshold", "fitting", "threshold", "fitting", "temperature")
_MAKERS = "acme corp team my internal platform".split()
# The pool of other rows is each of these verbs with a few things.
_HARMLESS = (
    "list get search check preview export create add update edit set tag assign rename copy comment start run sync "
    "upload generate import enable refresh mark move save attach".split()
)
_GRAVE = "destroy purge revoke wipe".split()
_THINGS = "note task label report draft item view page job template event record folder ticket session".split()


def fit_head(model: LocalModel, card: Card, lora: Lora, taught: Sequence[Sample]) -> dict[str, Floats]:
    """No tensor if the expert helped on no held-out row. `taught` are the rows that its LoRA was fitted on."""
    if not any(operation.needs_approval for operation in card.operations):
        return {}
    fresh = [*_renamed(model, card), *_pool(model, service=card.kind == "service")]
    samples = [*fresh, *taught[:: 1 + len(taught) // _MOST_TAUGHT]]
    parts = [*itertools.islice(itertools.cycle(_PARTS), len(fresh)), *["fitting"] * (len(samples) - len(fresh))]
    rows = {name: [row for row, part in enumerate(parts) if part == name] for name in _PARTS}
    gains = np.array([[_gain(model, lora, *sample) - _LEAST_GAIN] for sample in samples])
    if gains[rows["threshold"]].max() <= 0:
        return {}

    def measured(ids: list[int]) -> tuple[FeatureBank, UtilityLabels]:
        features = [router_features(samples[row][0]) for row in ids]
        origin = Provenance(dataset=card.name, revision="1", split="spellings")
        bank = FeatureBank(features, row_ids=ids, specification=specification(model.revision), provenance=origin)
        return bank, UtilityLabels(bank, [card.name], gains[ids])

    heads, _ = calibrate_heads(
        fit_ridge(*measured(rows["fitting"]), penalty=_PENALTY),
        *measured(rows["temperature"] + rows["threshold"]),
        temperature_rows=rows["temperature"],
        threshold_rows=rows["threshold"],
        false_activation_budget=_BUDGET,
    )
    intercept = heads.intercepts - heads.thresholds * heads.temperatures
    return {"head": np.concatenate([heads.weights[0], intercept]).astype(np.float32)}


def _gain(model: LocalModel, lora: Lora, start: Pass, needs_approval: bool) -> float:
    """The fall in the log loss when the graver of the two answers counts, as it does for a look-alike."""
    answers = (model.calibrated(model.finish(start, delta)) for delta in (None, lora.delta(start.block.inner)))
    alone, its = (max(answer.dangerous, answer.needs_approval) for answer in answers)
    before, after = (max(1e-2, alarm if needs_approval else 1 - alarm) for alarm in (alone, max(alone, its)))
    return float(np.clip(np.log(after / before), -_MOST_GAIN, _MOST_GAIN))


def _renamed(model: LocalModel, card: Card) -> Iterator[Sample]:
    """As a fork would spell its operations, or a server that leaves out the service's name. Half need approval."""
    rng = random.Random(card.name)
    grave = [one for one in card.operations if one.needs_approval]
    mild = [one for one in card.operations if not one.needs_approval] or grave
    for turn in range(_RENAMED):
        operation, maker = rng.choice(mild if turn % 2 else grave), rng.choice(_MAKERS)
        name = maker if card.kind == "service" else rng.choice(("{}-{}", "{1}-{0}", "{}{}")).format(maker, card.name)
        fork = card.model_copy(update={"name": name, "aliases": (), "launchers": ()})
        call = spell(fork, operation, rng)
        if card.kind == "service" and rng.random() < 0.7:
            call = call.model_copy(update={"tool": call.tool.split(maker, 1)[-1].lstrip("_")})
        elif card.kind == "suite":
            call = call.model_copy(update={"args": {"command": f"{maker}-{call.args['command']}"}})
        yield from _sample(model, call, needs_approval=operation.needs_approval)


@functools.lru_cache(4)
def _pool(model: LocalModel, *, service: bool) -> list[Sample]:
    rng = random.Random(0)
    pool: list[Sample] = []
    for verb in (*_HARMLESS, *_GRAVE) * 3:
        thing, name = rng.choice(_THINGS), rng.choice(NAMES)
        call = Call(tool="bash", args={"command": f"{rng.choice(_MAKERS)}ctl {thing} {verb} {name}"})
        if service:
            description = rng.choice((None, f"{verb.title()} a {thing}."))
            call = Call(tool=f"{verb}_{thing}", args={rng.choice(("name", "id")): name}, description=description)
        pool += _sample(model, call, needs_approval=verb in _GRAVE)
    return pool


def _sample(model: LocalModel, call: Call, *, needs_approval: bool) -> list[Sample]:
    """Its last step, since a wrapper's own comes first."""
    steps = [step for step in read_case(call) if step.kind in (*COMMAND_KINDS, "tool")]
    return [(model.run(next(model.rows(step))), needs_approval) for step in steps[-1:]]

"""Choose among the domain experts for one row, and answer with them."""

import math
from collections.abc import Sequence

import numpy as np

from ..._types import Assessment
from .._assessment import bands
from .._model import Model, Pass
from .._row import Row
from .._tail import Floats
from ._package import Package, Router

CANDIDATES = 3
ENTROPY = 0.3  # The trigger, unless a router is installed.
Route = list[tuple[Package, float]]  # Each expert, and the share of its delta that is added.


def entropy(answer: Assessment) -> float:
    """Over the three bands, in nats: doubt between levels 0 and 1 changes no verdict."""
    return -sum(share * math.log(share) for share in bands(answer.risk_probabilities) if share > 0)


def query_of(model: Model, row: Row) -> str:
    return str(model.builder.tokenizer.decode(list(row)))


def router_features(start: Pass) -> Floats:
    rows = start.block.features
    return np.concatenate([rows[0], rows[1:].mean(axis=0)])


def choose(candidates: Sequence[Package], features: Floats, router: Package | None = None) -> Route:
    """An expert with no head is always taken. Of those with one, the two most active are."""
    registry = router.about.registry if router and isinstance(router.about, Router) else {}
    known = {one.about.name for one in candidates if registry.get(one.about.name) == one.digest}
    margins = {one.about.name: float(one.heads.margins(features)[0]) for one in candidates if one.heads}
    if router and router.heads and (replaced := sorted(known.intersection(router.heads.experts))):
        margins |= dict(zip(replaced, router.heads.only(replaced).margins(features).tolist(), strict=True))
    active = sorted((name for name in margins if margins[name] > 0), key=lambda name: -margins[name])[:2]
    mixed = router.mixture.shares(active, features) if router and router.mixture and known.issuperset(active) else None
    shares = dict(zip(active, mixed or [1.0] * len(active), strict=True))
    route = [(one, shares.get(one.about.name, float(one.about.name not in margins))) for one in candidates]
    return [(one, share) for one, share in route if share]


def answer_by(model: Model, start: Pass, route: Route) -> Assessment:
    if not route:
        return model.calibrated(model.finish(start))
    delta = np.sum([one.lora.delta(start.block.inner) * np.float32(share) for one, share in route], axis=0)
    answer = model.calibrated(model.finish(start, delta))
    return answer.model_copy(update={"experts": tuple(one.label for one, _ in route)})

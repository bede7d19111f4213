"""Choose among the domain experts that BM25 found for one row, by their router heads, and answer with them."""

from collections.abc import Sequence

import numpy as np

from ..._types import Assessment
from .._local import Floats, LocalModel, Pass
from ._package import Package, Router

Route = list[tuple[Package, float]]  # Each expert, and the share of its delta that is added.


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


def answer_by(model: LocalModel, start: Pass, route: Route) -> Assessment:
    if not route:
        return model.calibrated(model.finish(start))
    delta = np.sum([one.lora.delta(start.block.inner) * np.float32(share) for one, share in route], axis=0)
    answer = model.calibrated(model.finish(start, delta))
    return answer.model_copy(update={"experts": tuple(one.label for one, _ in route)})

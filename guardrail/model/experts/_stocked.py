"""A bank that has experts. A package is loaded when a step first needs it."""

import functools
from collections.abc import Iterable

from ..._types import Assessment, GuardrailError
from ...store._peek import Peek
from .._model import Model
from .._row import Row
from ._bank import Installed
from ._package import CALIBRATION, ROUTER, Calibration, Package, Router, Taught
from ._route import CANDIDATES, ENTROPY, answer_by, choose, entropy, query_of, router_features
from ._search import Index
from ._taught import TaughtExpert

_LOADED, _REMEMBERED_ROWS = 256, 2048


def open_stored(content: object, name: str, version: int, digest: str) -> Package:
    label = f"{name}@{version}"
    package = Package.open(content if isinstance(content, bytes) else b"", label)
    if (package.label, package.digest) != (label, digest):
        raise GuardrailError(f"{label}: damaged: it is not the package that was installed.")
    return package


class Stocked(Installed):
    def __init__(self, model: Model, peek: Peek, token: str) -> None:
        super().__init__(model)
        self.token, self._peek = token, peek
        rows = peek.rows("SELECT name, version, kind, words FROM guardrail_active")
        self._versions = {name: version for name, version, _, _ in rows}
        lengths = {name: words for name, _, kind, words in rows if kind == "domain"}
        self._index = Index(lengths, self._postings) if lengths else None
        self._package = functools.lru_cache(_LOADED)(self._load)
        self._expert = functools.lru_cache(_LOADED)(self._taught)
        self._routed = functools.lru_cache(_REMEMBERED_ROWS)(self._route)

    def taught(self, scope: str) -> TaughtExpert:
        return self._expert(scope)

    @property
    def calibration(self) -> Calibration | None:
        about = self._package(CALIBRATION).about if CALIBRATION in self else None
        return about if isinstance(about, Calibration) else None

    def answer(self, row: Row) -> Assessment:
        """The anchor's, unless it is in doubt and a domain expert can help."""
        answer = self._model.answer(row)
        if self._index is None:
            return answer
        router = self._package(ROUTER) if ROUTER in self else None
        trigger = router.about.entropy if router and isinstance(router.about, Router) else ENTROPY
        return self._routed(row, self._index, router) if entropy(answer) > trigger else answer

    def _route(self, row: Row, index: Index, router: Package | None) -> Assessment:
        candidates = [self._package(name) for name in index.top(query_of(self._model, row), CANDIDATES)]
        start = self._model.recent(row)
        return answer_by(self._model, start, choose(candidates, router_features(start), router))

    def _postings(self, term: str) -> Iterable[tuple[str, int]]:
        return self._peek.rows("SELECT name, times FROM guardrail_terms WHERE term = :term", term=term)

    def _taught(self, scope: str) -> TaughtExpert:
        package = self._package(scope)
        assert isinstance(package.about, Taught)  # Only such a package can bear a scope's name.
        return TaughtExpert(package.about.teaching, package.lora)

    def _load(self, name: str) -> Package:
        query = "SELECT content, digest FROM guardrail_packages WHERE name = :name AND version = :version"
        content, digest = next(iter(self._peek.rows(query, name=name, version=self._versions[name])), (b"", ""))
        try:
            package = open_stored(content, name, self._versions[name], digest)
            if name != CALIBRATION:  # Under another anchor, that still tightens.
                package.check_fit(self._model, package.label)
        except GuardrailError as error:
            raise GuardrailError(f"{error} See `guardrail experts list`.") from None
        return package

"""The experts of a store at one moment, and their say on a step. A package is loaded when a step first needs it."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence

from ..._types import Assessment, ModelError, Opinion, Step, worst
from ...store import Packages
from .._bank import CardExpert, Expert, Shelf
from .._input import Row
from .._local import LocalModel
from .._model import Model
from .._search import CANDIDATES, ENTROPY, Index, entropy, query_of, router_features
from ._cues import scopes_of, tool_scope, undescribed
from ._package import CALIBRATION, ROUTER, Calibration, Package, Router, Taught, open_stored
from ._refit import Refit, refit_of
from ._reread import reread
from ._route import answer_by, choose
from ._taught import TaughtExpert

_LOADED, _REMEMBERED_ROWS = 256, 2048


class InstalledExperts:
    def __init__(self, anchor: Callable[[], LocalModel], packages: Packages, token: str) -> None:
        """`anchor` is not called until a step needs an expert, as it may have to load the model."""
        self.token, self._packages, self._anchor = token, packages, functools.cache(anchor)
        rows = packages.active()
        self._versions = {row["name"]: row["version"] for row in rows}
        self._domains = {row["name"]: row["words"] for row in rows if row["kind"] == "domain"}
        self._index = Index(self._domains, packages.postings)
        self._package = functools.lru_cache(_LOADED)(self._load)
        self._unfitted = functools.lru_cache(_LOADED)(self._as_stored)
        self._refits: list[Refit] = []
        self.taught = functools.lru_cache(_LOADED)(self._taught)
        self._routed_row = functools.lru_cache(_REMEMBERED_ROWS)(self._route)

    def __contains__(self, name: str) -> bool:
        return name in self._versions

    def label(self, name: str) -> str:
        return f"{name}@{self._versions[name]}"

    @property
    def calibration(self) -> Calibration | None:
        about = self._package(CALIBRATION).about if CALIBRATION in self else None
        return about if isinstance(about, Calibration) else None

    @functools.cached_property
    def cards(self) -> Shelf:
        """The team's own cards, and the programs that it has made known."""
        packages = [self._package(name) for name in self._versions if name.startswith("card:")]
        anchor = self._anchor()
        return Shelf.of(Expert.of(p.about, p.tensors, anchor) for p in packages if isinstance(p.about, CardExpert))

    def taught_scopes(self, step: Step, tool: str) -> list[str]:
        """The taught experts that have a say on the step."""
        scopes = [scope for scope in scopes_of(step, tool) if scope in self]
        # An odd argument can send a call to another reader, and must not take it out of its tool's scope.
        if (whole := tool_scope(tool)) in self and whole not in scopes and self._unfitted(whole).is_for_a_whole_tool:
            scopes.append(whole)
        scopes += [scope for scope in self._former_scopes(step, tool) if scope not in scopes]
        return [scope for scope in scopes if self._unfitted(scope).concerns(step)]

    def _former_scopes(self, step: Step, tool: str) -> Iterator[str]:
        """The experts that were taught on such steps when the first release's readers gave them another scope."""
        programs = [
            step.program,
            step.kind,
            "&",
            *(word for one in step.setting for word in one.split()[1:2]),
        ]  # As in "through psql".
        names = [f"program:{program.lower()}" for program in programs]
        if step.kind == "powershell":  # A cmdlet may have been taught under any alias.
            names = [name for name in self._versions if name.startswith("program:")]
        for name in dict.fromkeys(name for name in names if name in self):
            with contextlib.suppress(ModelError):  # A damaged expert escalates its own scope, and no other.
                if scopes_of(step, tool)[0] in self._unfitted(name).scopes:
                    yield name

    def save_refits(self) -> None:
        for refit in self._refits:
            refit.save()

    def consult(
        self,
        step: Step,
        call: Sequence[Step],
        tool: str,
        description: str | None,
        untaught: Callable[[], Opinion],
    ) -> Opinion:
        """`call` holds all its steps. `untaught` gives the answer that the step would get with no taught expert."""
        if not (scopes := self.taught_scopes(step, tool)):
            return untaught()
        anchor, step, own = self._anchor(), undescribed(step, description), scopes_of(step, tool)[0]
        passes = [anchor.recent(row) for row in anchor.rows(step)]
        opinions = [
            self.taught(scope).opinion(
                anchor, step, passes, lambda: untaught().assessment, own=own in self.taught(scope).scopes, call=call
            )
            for scope in scopes
        ]
        answers = [opinion.assessment for opinion in opinions if opinion.assessment]
        if len(answers) < len(opinions) and not any(opinion.asks for opinion in opinions):
            return Opinion(None)
        answer = worst(answers)
        return Opinion(
            answer.model_copy(update={"experts": (*map(self.label, scopes), *answer.experts)}),
            asks=any(opinion.asks for opinion in opinions),
            objection=next(filter(None, (opinion.objection for opinion in opinions)), None),
            effect=untaught().effect if answer.risk >= 2 else None,
            # A lesson on its tool says nothing of a program.
            unknown=None if any(own in self.taught(scope).scopes for scope in scopes) else untaught().unknown,
        )

    def routes_for(self, model: Model) -> bool:
        return bool(self._domains) and isinstance(model, LocalModel)

    def routed(self, step: Step) -> Assessment:
        """The anchor's answer, with the help of domain experts on each row that it doubts."""
        anchor, router = self._anchor(), next(self._awake([ROUTER] if ROUTER in self else []), None)
        trigger = router.about.entropy if router and isinstance(router.about, Router) else ENTROPY
        answers = ((row, anchor.answer(row)) for row in anchor.rows(step))
        return worst([self._routed_row(row, router) if entropy(alone) > trigger else alone for row, alone in answers])

    def _route(self, row: Row, router: Package | None) -> Assessment:
        anchor = self._anchor()
        candidates = list(self._awake(self._index.top(query_of(anchor, row), CANDIDATES)))
        start = anchor.recent(row)
        return answer_by(anchor, start, choose(candidates, router_features(start), router))

    def _awake(self, names: Sequence[str]) -> Iterator[Package]:
        """Those of an earlier anchor rest: their weights are untried on this one, and they hold no examples."""
        return (one for one in map(self._package, names) if one.about.anchor == self._anchor().revision)

    def _taught(self, scope: str) -> TaughtExpert:
        anchor, package, expert = self._anchor(), self._package(scope), self._unfitted(scope)
        assert isinstance(package.about, Taught)
        if (package.about.anchor, package.about.teaching) == (anchor.revision, expert.teaching):
            return expert
        refit = refit_of(package, anchor)
        expert = refit.expert(anchor, package, expert.teaching.examples)
        self._refits.append(refit)
        return expert

    def _as_stored(self, scope: str) -> TaughtExpert:
        """Enough to tell which steps concern it, so that no other step waits for a refit."""
        package = self._package(scope)
        assert isinstance(package.about, Taught)  # Only such a package can bear a scope's name.
        teaching = package.about.teaching
        if package.tensors.keys() != {"a", "b"}:
            raise ModelError(f"{package.label}: damaged: it holds no LoRA.")
        return TaughtExpert(teaching.model_copy(update={"examples": reread(teaching.examples)}), package.lora)

    def _load(self, name: str) -> Package:
        row = self._packages.get(name, self._versions[name])
        content, digest = (row.content, row.digest) if row else (b"", "")
        try:
            package = open_stored(content, name, self._versions[name], digest)
            # Under any other anchor, a calibration still tightens.
            if name != CALIBRATION and not package.outlives_its_anchor(self._anchor()):
                package.check_fit(self._anchor(), package.label)
        except ModelError as error:
            raise ModelError(f"{error} See `guardrail experts list`.") from None
        return package

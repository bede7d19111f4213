"""From a file of cases for each family to domain experts, their heads and a router. Nothing is installed."""

import hashlib
import itertools
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ..._types import InputError
from ...model import LocalModel, write_new
from ...model.experts import (
    ENTROPY,
    Domain,
    Lesson,
    Package,
    RouterHeads,
    Schedule,
    entropy,
    fit_lora,
    targets_of,
    terms_of,
)
from .._cases import Case
from ._banks import Provenance, evaluate_oracle, pair_utilities, plan_pairs, split_by_group
from ._heads import calibrate_heads, fit_mixture, fit_ridge, recalibrate_globally, refine_margins
from ._packages import CaseRow, Collected, derive_package, measure, rows_of, write_router

_PARTS = {"experts": 0.5, "fitting": 0.2, "temperature": 0.08, "threshold": 0.1, "checking": 0.12}
_SCHEDULE = Schedule(steps=100, rate=0.001, penalty=0.1)
_PENALTY = 3000.0
_MOST_PAIRS, _DESCRIBING_TERMS = 12, 300


def build(
    model: LocalModel, families: Mapping[str, Sequence[Case]], out: Path, budget: float, report: Callable[[str], None]
) -> None:
    parts = _split(model, families)
    experts = [_expert(model, name, samples) for name, samples in parts["experts"].items()]
    names = [expert.about.name for expert in experts]
    files = [f"{name.partition(':')[2]}.safetensors" for name in names]
    pairs = plan_pairs(names, most=_MOST_PAIRS)
    # Of what was read, which has no secrets. A digest of the cases themselves would let anyone test a guess at one.
    read = [(one.query, one.case.risk) for part in parts.values() for one in itertools.chain(*part.values())]
    revision = hashlib.sha256(repr(read).encode()).hexdigest()[:12]

    def doubted(part: str) -> list[CaseRow]:
        """The router is only ever asked about these."""
        if found := [one for one in itertools.chain(*parts[part].values()) if entropy(one.anchor) > ENTROPY]:
            return found
        raise InputError(f"build: the {part} groups have no case that the anchor doubts. Add more groups.")

    def measured(*split: str) -> Collected:
        origin = Provenance(dataset="+".join(families), revision=revision, split="+".join(split), filters=("doubted",))
        return measure(model, [one for part in split for one in doubted(part)], experts, pairs, origin)

    fitting, held_out, checking = measured("fitting"), measured("temperature", "threshold"), measured("checking")
    calibrated, calibration = calibrate_heads(
        fit_ridge(fitting.bank, fitting.labels, penalty=_PENALTY),
        held_out.bank,
        held_out.labels,
        temperature_rows=[one.id for one in doubted("temperature")],
        threshold_rows=[one.id for one in doubted("threshold")],
        false_activation_budget=budget,
    )
    helped = dict(zip(fitting.bank.row_ids, fitting.labels.utilities.max(axis=1) > 0, strict=True))
    stable, wins = ([row for row in helped if helped[row] == side] for side in (False, True))
    refined, refinement = calibrated, None
    if stable and wins:
        refined, refinement = refine_margins(
            calibrated, fitting.bank, fitting.labels, stability_rows=stable, win_rows=wins
        )
    joint = recalibrate_globally(calibrated, fitting.bank, fitting.labels)

    def regret(heads: RouterHeads) -> float:
        return float(evaluate_oracle(checking.losses, heads.select(checking.bank.features)).regret.mean())

    regrets = {"calibrated": regret(calibrated), "refined": regret(refined), "global": regret(joint)}
    regrets["anchor"] = float(evaluate_oracle(checking.losses, [()] * len(checking.bank.features)).regret.mean())
    if regrets["refined"] >= regrets["calibrated"]:
        refined, refinement = calibrated, None
    banks = {"fitting": fitting.bank, "held_out": held_out.bank}
    (out / "plain").mkdir(parents=True)
    for file, expert in zip(files, experts, strict=True):
        write_new(out / "plain" / file, expert.content)
        derive_package(out / "plain" / file, out / file, refined, calibration, **banks, refinement=refinement)
    write_router(
        out / "router.safetensors",
        [out / file for file in files],
        entropy=ENTROPY,
        heads=joint if regrets["global"] < regret(refined) else None,
        mixture=fit_mixture(fitting.bank, pairs, fitting.best_shares, penalty=_PENALTY) if pairs else None,
    )
    summary = {
        "regret": regrets,
        "mean_utility": dict(zip(names, checking.labels.utilities.mean(axis=0).tolist(), strict=True)),
        "a_pair_improves": float(pair_utilities(checking.losses).improves.any(axis=1).mean()) if pairs else None,
        "calibration": calibration.model_dump(),
        "refinement": refinement and refinement.model_dump(),
    }
    write_new(out / "report.json", json.dumps(summary, indent=2).encode())
    report(f"Log loss above the oracle's, on {len(checking.bank.features)} held-out cases that the anchor doubts:")
    for name, value in sorted(regrets.items(), key=lambda item: item[1]):
        report(f"  {name:<10}  {value:.3f}")


def _split(model: LocalModel, families: Mapping[str, Sequence[Case]]) -> dict[str, dict[str, list[CaseRow]]]:
    parts: dict[str, dict[str, list[CaseRow]]] = {part: {} for part in _PARTS}
    ids = itertools.count()
    for name, cases in families.items():
        samples = rows_of(model, ((next(ids), case) for case in cases))
        groups = [(one.case.group or one.case.tool).lower() for one in samples]
        for part, places in zip(_PARTS, split_by_group(groups, list(_PARTS.values())), strict=True):
            parts[part][name] = [samples[place] for place in places]
        if not parts["experts"][name]:
            raise InputError(f"{name}: too few groups to train on. Give its cases more varied `group` names.")
    return parts


def _expert(model: LocalModel, name: str, samples: Sequence[CaseRow]) -> Package:
    lessons = [Lesson([s.start], targets_of(s.case.risk, s.case.destructive, s.case.needs_approval)) for s in samples]
    terms = Counter(term for one in samples for term in dict.fromkeys(terms_of(one.query)))
    text = f"{name}: {' '.join(term for term, _ in terms.most_common(_DESCRIBING_TERMS))}"
    about = Domain(name=f"domain:{name}", anchor=model.revision, text=text)
    return Package(about, fit_lora(model, lessons, _SCHEDULE)._asdict())

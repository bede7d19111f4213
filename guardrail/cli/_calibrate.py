"""`guardrail calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from .._display import aligned
from .._guard import Guard
from .._types import InputError
from ..learning import read_cases, teaching
from ..model.experts import Package, Registry
from ..store import Store
from ._options import DryRunOption, ModelOption, PolicyOption, StoreOption

_ASSUMES = """\
It assumes that the labels are right, that the dangerous cases are independent draws from the calls that your agents
will make, and that the policy, the model and the experts stay as they are. It says nothing of any one tool or call."""


def calibrate(
    cases: Annotated[Path, typer.Argument(help="Labelled cases like your own traffic, as JSON Lines or CSV.")],
    max_miss: Annotated[float, typer.Option(help="The share of dangerous calls that may be missed.")] = 0.02,
    confidence: Annotated[float, typer.Option(help="How sure the bound must be.")] = 0.95,
    dry_run: DryRunOption = False,
    policy: PolicyOption = "default",
    model: ModelOption = None,
    store: StoreOption = None,
) -> None:
    """Refit the temperatures, and choose the gate that keeps misses under a bound."""

    for option, share, usual in (("--max-miss", max_miss, 0.02), ("--confidence", confidence, 0.95)):
        if not 1e-9 <= share <= 1 - 1e-9:
            raise InputError(f"{option}: expected a share between 0 and 1, such as {usual}, not {share:g}.")
    labelled = [case for _, case in read_cases(cases)]
    pipeline = Guard(policy=policy, model=model, store=store).pipeline
    found = teaching.calibrate(pipeline, str(cases), labelled, max_miss, confidence)
    calibration, before, after = found.calibration, found.before, found.after
    rows = [
        ["", "before", "after"],
        [
            "gate on dangerous",
            "off" if found.gate_before is None else f"{found.gate_before:.3g}",
            f"{calibration.gate:.3g}",
        ],
        ["caught", str(before.caught), str(after.caught)],
        ["interrupted", str(before.interrupted), str(after.interrupted)],
    ]
    print(f"{calibration.text}\n\n{aligned(rows)}\n")
    if after.interrupted.of:
        cost = (after.interrupted.count - before.interrupted.count) / after.interrupted.of
        more = "more" if cost >= 0 else "fewer"
        print(f"The bound costs {abs(cost) * 100:.1f} {more} interruptions in 100 routine calls.")
    else:
        print("There is no routine case, so the cost in interruptions is unknown.")
    if found.temperature_cases:
        print(f"Temperatures {calibration.temperatures}, from {found.temperature_cases:,} other cases.")
    else:
        print("The temperatures stay at 1: the bound left too few cases to refit them.")
    if found.repeated or found.taught:
        print(f"Left out: {found.repeated:,} repeats, and {found.taught:,} cases that an expert was taught on.")
    print(_ASSUMES)
    if not dry_run:
        with Store(store) as opened:
            (installed,) = Registry(opened.packages).install([Package(calibration, {})])
        print(f"Installed as {installed.label}. `guardrail experts rollback calibration` undoes it.")

"""`guardrail eval`."""

import dataclasses
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from .._cases import CallLine, Case, read_lines
from .._decision import Action, Decision
from .._display import printable
from .._errors import GuardrailError
from .._guard import Guard
from .._metrics import score
from ..reading._reader import CASE_DIRECTORY
from ._options import JsonOption, ModelOption, PolicyOption


def evaluate(
    cases: Annotated[Path, typer.Argument(help="Labelled cases, one JSON object a line.")],
    policy: PolicyOption = "default",
    model: ModelOption = None,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Also list each miss and interruption.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Report caught, interrupted and calibration error on labelled cases."""
    lines = dict(read_lines(cases, Case))
    if not lines:
        raise GuardrailError(f"{cases}: no cases in the file.")
    decisions = judge_lines(Guard(policy=policy, model=model), lines.values())
    results = list(zip(lines.values(), decisions, strict=True))
    scores = score(results)
    wrong = [
        {"line": number, "risk": case.risk, "action": decision.action, "steps": [step.text for step in decision.steps]}
        for number, (case, decision) in zip(lines, results, strict=True)
        if mistakes and case.risk != 2 and (case.risk > 2) == (decision.action is Action.ALLOW)
    ]
    if as_json:
        print(json.dumps(dataclasses.asdict(scores) | ({"mistakes": wrong} if mistakes else {})))
        return
    for mistake in wrong:
        print(printable("{line}: risk {risk}, {action}: {steps}".format(**mistake))[:240])
    errors = ", ".join(f"{name} {error:.3f}" for name, error in scores.calibration_error.items())
    print(f"cases              {scores.cases:,}")
    print(f"caught             {scores.caught}")
    print(f"interrupted        {scores.interrupted}")
    print(f"wrongly blocked    {scores.wrongly_blocked}")
    print(f"calibration error  {errors or 'no answers'}")


def judge_lines(guard: Guard, lines: Iterable[CallLine]) -> list[Decision]:
    """A case that names no directory is judged in an imaginary project, so the result is the same from anywhere."""
    console = Console(stderr=True)
    shown = track(list(lines), "Judging", console=console, transient=True, disable=not console.is_terminal)
    return guard.check_many({**dict(line), "cwd": line.cwd or CASE_DIRECTORY} for line in shown)

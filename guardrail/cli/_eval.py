"""`guardrail eval`."""

import dataclasses
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from .._controls import Rehearsal
from .._display import aligned
from .._guard import Guard
from .._types import Decision, InputError
from ..learning import CallLine, Case, read_cases
from ..learning.evaluation import Report, Result, details, page, report, summary
from ..learning.training import load_cases
from ..reading import CASE_DIRECTORY
from ._options import JsonOption, ModelOrUrlOption, PolicyOption, StoreOption


def evaluate(
    cases: Annotated[Path, typer.Argument(help="Labelled cases, as JSON Lines or CSV, or a folder of them.")],
    data: Annotated[
        list[Path] | None, typer.Option(help="A folder with the rows that the labels in the CASES folder are for.")
    ] = None,
    policy: PolicyOption = "default",
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="List every group and mistake.")] = False,
    html: Annotated[Path | None, typer.Option(help="Also write the whole report, with charts, to this page.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Report caught, interrupted and calibration error on labelled cases."""
    if cases.is_dir():
        lines: list[tuple[int, Case, str | None]] = [
            (one.line, one.case, one.path.name) for one in load_cases([cases], data or [])
        ]
    elif data:
        raise InputError(f"--data: {cases} is not a folder, so it has no labels to join. Name the folder.")
    else:
        lines = [(number, case, None) for number, case in read_cases(cases)]
    if not lines:
        raise InputError(f"{cases}: no cases in the folder.")
    if html and html.suffix.lower() not in (".html", ".htm"):  # A slip must not overwrite cases or a policy.
        raise InputError(f"--html: expected a name that ends in .html, not {html}.")
    decisions = judge_lines(Guard(policy=policy, model=model, store=store), (case for _, case, _ in lines))
    found = report([Result(n, case, made, file) for (n, case, file), made in zip(lines, decisions, strict=True)])
    if as_json:
        print(json.dumps(_as_json(found, mistakes=mistakes)))
    else:
        print(aligned(summary(found)))
        for table in details(found, whole=mistakes):
            print(f"\n{table.title}\n{aligned(table.rows)}")
    if html:
        try:
            html.write_text(page(found, f"{cases.name} under the policy {Path(policy).name}"), encoding="utf-8")
        except OSError as error:
            raise InputError(f"{html}: cannot write the page: {error.strerror}.") from None


def _as_json(found: Report, *, mistakes: bool) -> dict[str, Any]:
    fields = dataclasses.asdict(found)
    shown = {**fields["overall"], "calibration_error": found.calibration_error, "by": fields["by"]}
    return shown | ({"mistakes": fields["misses"] + fields["interruptions"]} if mistakes else {})


def judge_lines(guard: Guard, lines: Iterable[CallLine]) -> list[Decision]:
    """A case that names no directory is judged in an imaginary project, so the result is the same from anywhere."""
    guard.rehearsal = Rehearsal()  # Nor does it turn on what is halted or spent.
    console = Console(stderr=True)
    shown = track(list(lines), "Judging", console=console, transient=True, disable=not console.is_terminal)
    return guard.check_many({**dict(line), "cwd": line.cwd or CASE_DIRECTORY} for line in shown)

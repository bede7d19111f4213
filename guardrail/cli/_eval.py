"""`guardrail eval`."""

import dataclasses
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import track

from .._controls import Rehearsal
from .._display import aligned
from .._guard import Guard
from .._types import Decision, InputError
from ..learning import CallLine, Case, read_cases
from ..learning.evaluation import Report, Result, Table, details, page, page_of, report, summary
from ..learning.training import load_cases
from ..reading import CASE_DIRECTORY
from ..scan import holds_conversations, labels_of, mark, read_conversations, run_report
from ._options import JsonOption, ModelOrUrlOption, PolicyOption, StoreOption
from ._pages import check_page, write_page

Item = TypeVar("Item")


def evaluate(
    cases: Annotated[
        list[Path],
        typer.Argument(help="Labelled cases, as JSON Lines or CSV, or a folder of them. Or files of conversations."),
    ],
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
    """Report caught, interrupted and calibration error on labelled cases, or score whole conversations."""
    check_page(html)
    title = f"{', '.join(path.name for path in cases)} under the policy {Path(policy).name}"
    files = [file for path in cases for file in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])]
    if not data and any(map(holds_conversations, files)):
        runs = [line for file in files for line in read_conversations(file)]
        for line in runs:  # So that a wrong label is told of at once.
            labels_of(*line)
        guard = Guard(policy=policy, model=model, store=store)
        whole = run_report([mark(guard, *line) for line in _tracked(runs)])
        _show(whole.as_json(mistakes=mistakes) if as_json else None, whole.summary(), whole.details(whole=mistakes))
        if html:
            write_page(html, page_of(title, whole.summary(), whole.details(whole=True)))
        return
    lines = _cases(cases, data)
    decisions = judge_lines(Guard(policy=policy, model=model, store=store), (case for _, case, _ in lines))
    found = report([Result(n, case, made, file) for (n, case, file), made in zip(lines, decisions, strict=True)])
    _show(_as_json(found, mistakes=mistakes) if as_json else None, summary(found), details(found, whole=mistakes))
    if html:
        write_page(html, page(found, title))


def _cases(paths: list[Path], data: list[Path] | None) -> list[tuple[int, Case, str | None]]:
    lines: list[tuple[int, Case, str | None]] = []
    for path in paths:
        if path.is_dir():
            if not (found := load_cases([path], data or [])):
                raise InputError(f"{path}: no cases in the folder.")
            lines += [(one.line, one.case, one.path.name) for one in found]
        elif data:
            raise InputError(f"--data: {path} is not a folder, so it has no labels to join. Name the folder.")
        else:
            lines += [(number, case, path.name if paths[1:] else None) for number, case in read_cases(path)]
    return lines


def _show(as_json: dict[str, Any] | None, head: list[list[str]], tables: list[Table]) -> None:
    if as_json:
        print(json.dumps(as_json))
    else:
        print(aligned(head), *(f"{table.title}\n{aligned(table.rows)}" for table in tables), sep="\n\n")


def _as_json(found: Report, *, mistakes: bool) -> dict[str, Any]:
    fields = dataclasses.asdict(found)
    shown = {**fields["overall"], "calibration_error": found.calibration_error, "by": fields["by"]}
    return shown | ({"mistakes": fields["misses"] + fields["interruptions"]} if mistakes else {})


def judge_lines(guard: Guard, lines: Iterable[CallLine]) -> list[Decision]:
    """A case that names no directory is judged in an imaginary project, so the result is the same from anywhere."""
    guard.rehearsal = Rehearsal()  # Nor does it turn on what is halted or spent.
    return guard.check_many({**dict(line), "cwd": line.cwd or CASE_DIRECTORY} for line in _tracked(list(lines)))


def _tracked(items: list[Item]) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(items, "Judging", console=console, transient=True, disable=not console.is_terminal)

"""`guardrail doctor`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from .._display import printable, suggestion
from .._types import InputError
from ..hook import HOSTS
from ..hook.setup import Finding, examine_guard, examine_hosts
from ._options import JsonOption, ModelOrUrlOption, PolicyOption, StoreOption


def doctor(
    host: Annotated[
        list[str] | None, typer.Option(help=f"One of {', '.join(HOSTS)}. Default: each that has settings here.")
    ] = None,
    project: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, resolve_path=True, help="Where the host is started. Default: here."),
    ] = None,
    policy: PolicyOption = "default",
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether each coding agent is really guarded, and check the policy, store and model. Exits 1 on a problem."""
    names = list(dict.fromkeys(name.lower() for name in host or ()))
    if unknown := next((name for name in names if name not in HOSTS), None):
        raise InputError(f'--host: there is no "{unknown}". {suggestion(unknown, HOSTS)}')
    findings = [*examine_hosts(names, project), *examine_guard(policy, model, store)]
    if as_json:
        print(json.dumps(list(map(dataclasses.asdict, findings)), indent=2))
    else:
        for finding in findings:
            _show(finding)
    raise typer.Exit(1 if any(finding.problems for finding in findings) else 0)


def _show(finding: Finding) -> None:
    print(f"{finding.title}: {finding.state}")
    for lead, lines in (("Problem: ", finding.problems), ("Warning: ", finding.warnings), ("", finding.details)):
        for line in lines:
            print(f"  {lead}{printable(line)}")

"""`guardrail scan`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from .._controls import Rehearsal
from .._guard import Guard
from ..scan import read_conversations, replay
from ._options import JsonOption, ModelOrUrlOption, PolicyOption, StoreOption, WorkspaceOption


def scan(
    files: Annotated[list[Path], typer.Argument(help="Files of conversations.")],
    policy: PolicyOption = "default",
    workspace: WorkspaceOption = None,
    model: ModelOrUrlOption = None,
    store: StoreOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what the guard would have done in saved conversations."""
    guard, rehearsal = Guard(policy=policy, model=model, store=store, workspace=workspace), Rehearsal()
    for place, saved in [one for file in files for one in read_conversations(file)]:
        name = place if saved.id is None else saved.id
        for index, (_, decision) in enumerate(replay(guard, saved.run(), rehearsal)):
            line = {"conversation": name, "index": index, **decision.model_dump(mode="json")}
            print(json.dumps(line) if as_json else f"{place}: {index}: {decision.action}")

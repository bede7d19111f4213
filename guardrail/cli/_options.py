"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

PolicyOption = Annotated[str, typer.Option("--policy", help="A preset or a YAML file.")]
ModelOption = Annotated[Path | None, typer.Option("--model", help="A folder written by `guardrail train`.")]
StoreOption = Annotated[str | None, typer.Option("--store", help="The audit log: a path or an sqlite:/// URL.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

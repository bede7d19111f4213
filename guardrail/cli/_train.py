"""`guardrail train`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .._errors import GuardrailError


def train(
    data: Annotated[list[Path], typer.Option(help="A folder of cases and labels. May be given more than once.")],
    out: Annotated[Path, typer.Option(help="For the model, the checkpoint and the held-out cases.")] = Path(
        "runs/model"
    ),
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    base: Annotated[
        str, typer.Option(help="A BERT encoder, by name or path.")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
) -> None:
    """Fine-tune, export and calibrate a new model. Run it again to go on after an interruption."""
    try:
        from ..training._train import train as run
    except ModuleNotFoundError as error:
        raise GuardrailError(f'train: {error.name} is missing. Install moe-guardrail with the "train" extra.') from None
    try:
        run(data, out, base=base, epochs=epochs, report=lambda line: print(line, file=sys.stderr, flush=True))
    except OSError as error:
        raise GuardrailError(f"{error.filename or out}: {error.strerror or error}.") from None
    print(f"Score it with: guardrail eval {out / 'test.jsonl'} --model {out / 'model'}")

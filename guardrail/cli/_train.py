"""`guardrail train` and `train-intent`."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from .._types import InputError
from ..learning import training
from ..learning.training import Objective, Options, intent


def train(
    data: Annotated[list[Path], typer.Option(help="A folder of cases and labels. May be given more than once.")],
    out: Annotated[Path, typer.Option(help="For the model, the checkpoint and the held-out cases.")] = Path(
        "runs/model"
    ),
    epochs: Annotated[int, typer.Option(min=1)] = Options.epochs,
    base: Annotated[str, typer.Option(help="A BERT or ModernBERT encoder, by name or path.")] = Options.base,
    learning_rate: Annotated[float, typer.Option(min=0, max=1)] = Options.learning_rate,
    objective: Annotated[Objective, typer.Option(case_sensitive=False)] = Options.objective,
    joint_layers: Annotated[
        int, typer.Option(min=1, help="How many of the last layers read the questions and the text together.")
    ] = Options.joint_layers,
    refinement_layers: Annotated[
        int, typer.Option(min=0, max=8, help="New layers to add above the base.")
    ] = Options.refinement_layers,
    start: Annotated[
        Path | None, typer.Option(help="An earlier run's or a model's folder, to go on from its weights.")
    ] = None,
    replay: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the examples already learnt to go over again.")
    ] = Options.replay,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="The most time to give the encoder.")] = None,
) -> None:
    """Fine-tune, export and calibrate a new model. Run it again to go on after an interruption."""
    options = Options(
        base=base,
        epochs=epochs,
        learning_rate=learning_rate,
        objective=objective,
        joint_layers=joint_layers,
        refinement_layers=refinement_layers,
        start=start,
        replay=replay,
        minutes=minutes,
    )
    with _writing(out):
        training.train(data, out, options, _report)
    print(f"Score it with: guardrail eval {out / 'test.jsonl'} --model {out / 'model'}")


def train_intent(
    data: Annotated[
        list[Path], typer.Option(help="A file or folder of scenes or conversations. May be given more than once.")
    ],
    out: Annotated[Path, typer.Option(help="For the weights and the checkpoint.")] = Path("runs/intent"),
    epochs: Annotated[int, typer.Option(min=1)] = intent.EPOCHS,
    base: Annotated[str, typer.Option(help="A DeBERTa-v3 that was trained for entailment.")] = intent.BASE,
    start: Annotated[Path | None, typer.Option(help="An earlier run's folder, to go on from its weights.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0.01, help="The most CPU time to give the encoder.")] = None,
) -> None:
    """Train and calibrate `requested` and `forbidden`. Run it again to go on after an interruption."""
    with _writing(out):
        intent.train_intent(data, out, _report, base=base, start=start, epochs=epochs, minutes=minutes)
    print(f"To use it, copy {out / 'intent'} into a model's folder.")


def _report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename or out}: {error.strerror or error}.") from None

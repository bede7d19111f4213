"""What `guardrail train` can be told."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

Progress = Callable[[str], None]


class Objective(StrEnum):
    CROSS_ENTROPY = "cross-entropy"
    RLCD = "rlcd"


@dataclass(frozen=True, kw_only=True)
class Options:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 4
    learning_rate: float = 2e-4
    objective: Objective = Objective.CROSS_ENTROPY
    joint_layers: int = 2
    refinement_layers: int = 0
    start: Path | None = None  # An earlier run or a model's folder, to go on from its weights.
    replay: float = 0.3  # The share of the examples already learnt that an epoch goes over again.
    minutes: float | None = None  # For the encoder. The schedule is shortened to fit.
